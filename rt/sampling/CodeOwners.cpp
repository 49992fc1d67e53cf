#include "rt/sampling/CodeOwners.h"

#include "rt/support/Trie.h"

namespace dwell {

/// One copy of a function's code.
struct OwnedCode {
  /// Its place among the functions of its module.
  struct Placed {
    Site *Owner;
    uint64_t Start;
    Atomic<Placed *> Branches[2];
  };

  Placed Function;
  const ModuleCode *Home;
  /// The address of its first probe.
  uint64_t Address;
  /// The next that was noted in its module.
  Atomic<OwnedCode *> Next;
  /// They link the copies of one site.
  mutable Atomic<const OwnedCode *> Branches[2];
};

/// The profiled functions of all modules that have one build id.
struct ModuleCode {
  /// The build id's Name, or the Module if it has none.
  const void *Identity;
  Atomic<ModuleCode *> Branches[2];
  /// The code in the order in which it was noted. Recent is at or near the end.
  Atomic<OwnedCode *> First, Recent, LastPlaced;
  Atomic<OwnedCode::Placed *> Placed;
  Atomic<uint32_t> Version;

  Atomic<OwnedCode *> &linkAfter(OwnedCode *Code) {
    return Code ? Code->Next : First;
  }
};

namespace {

auto startsAt(uint64_t Start) {
  return [Start](const OwnedCode::Placed &Each) { return Each.Start == Start; };
}

Atomic<ModuleCode *> AllCode;

/// A library that is opened under a new name each time has one entry. Null if
/// memory ran out.
ModuleCode *codeOf(Module &Home) {
  if (ModuleCode *Known = Home.Code.load())
    return Known;
  const void *Identity =
      Home.BuildId->Size ? static_cast<const void *>(Home.BuildId) : &Home;
  const uint64_t Key = mixHash(reinterpret_cast<uintptr_t>(Identity), 0);
  auto Matches = [&](const ModuleCode &Each) {
    return Each.Identity == Identity;
  };
  ModuleCode *Found = findInTrie(AllCode, Key, Matches);
  if (!Found) {
    auto *Fresh =
        static_cast<ModuleCode *>(allocateForever(sizeof(ModuleCode)));
    if (!Fresh)
      return nullptr;
    Fresh->Identity = Identity;
    Found = addToTrie(AllCode, Key, *Fresh, Matches);
  }
  Home.Code.store(Found);
  return Found;
}

/// Returns false if the tables could not be read, which may be different later.
/// Several threads may place the same code at once.
bool place(OwnedCode &Code, ModuleCode &Home, const LoadedModule &Loaded) {
  const Copier &Copies = *Loaded.Tables.Memory.Others;
  const unsigned Failures = Copies.numFailures();
  FunctionRecord Around;
  // A return address may lie just past the end of its function.
  if (!findFunction(Loaded.Tables, Loaded.Bias + Code.Address - 1, Around))
    return Copies.numFailures() == Failures;
  const uint64_t Start = Code.Function.Start = Around.Code.Start - Loaded.Bias;
  addToTrie(Home.Placed, mixHash(Start, 0), Code.Function, startsAt(Start));
  Home.Version.fetchAdd(1);
  return true;
}

/// Threads are often sampled at the same moment, and none may wait for another.
/// So each places all code that is not yet known to be placed.
void placeNewCode(ModuleCode &Home, const LoadedModule &Loaded) {
  for (;;) {
    OwnedCode *Last = Home.LastPlaced.load();
    OwnedCode *Next = Home.linkAfter(Last).load();
    if (!Next || !place(*Next, Home, Loaded))
      return;
    Home.LastPlaced.replace(Last, Next);
  }
}

void append(ModuleCode &Home, OwnedCode &Fresh) {
  OwnedCode *Last = Home.Recent.load();
  while (!Home.linkAfter(Last).replace(nullptr, &Fresh))
    Last = Home.linkAfter(Last).load();
  Home.Recent.store(&Fresh);
}

} // namespace

void noteProbeAddress(Site &Owner, Module &Home, uint64_t Address) {
  ModuleCode *Code = codeOf(Home);
  if (!Code)
    return warn(Warning::OutOfMemory);
  // Libraries that are opened again and again take no more memory.
  const uint64_t Key =
      mixHash(reinterpret_cast<uintptr_t>(Code), Address << 32);
  auto Matches = [&](const OwnedCode &Each) {
    return Each.Home == Code && Each.Address == Address;
  };
  if (findInTrie(Owner.Copies, Key, Matches))
    return;
  auto *Fresh = static_cast<OwnedCode *>(allocateForever(sizeof(OwnedCode)));
  if (!Fresh)
    return warn(Warning::OutOfMemory);
  Fresh->Function.Owner = &Owner;
  Fresh->Home = Code;
  Fresh->Address = Address;
  if (addToTrie<const OwnedCode>(Owner.Copies, Key, *Fresh, Matches) == Fresh)
    append(*Code, *Fresh);
}

uint32_t updateOwners(const LoadedModule &Home) {
  ModuleCode *Code = Home.Identity->Code.load();
  if (!Code)
    return 0;
  placeNewCode(*Code, Home);
  return Code->Version.load();
}

Site *CodeOwner::search(const Instruction &Where, uint32_t Version) {
  const ModuleCode *Code = Where.In->Code.load();
  const uint64_t Start = Where.Address - Offset;
  const OwnedCode::Placed *Function =
      Code ? findInTrie(Code->Placed, mixHash(Start, 0), startsAt(Start))
           : nullptr;
  if (!Function) {
    SearchedAt.store(Version);
    return nullptr;
  }
  Found.store(Function->Owner);
  return Function->Owner;
}

} // namespace dwell
