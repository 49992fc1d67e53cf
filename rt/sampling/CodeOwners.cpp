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
  OwnedCode *Next;
  /// They link the copies of one site.
  mutable Atomic<const OwnedCode *> Branches[2];
};

/// The profiled functions of all modules that have one build id.
struct ModuleCode {
  /// The build id's Name, or the Module if it has none.
  const void *Identity;
  Atomic<ModuleCode *> Branches[2];
  Atomic<OwnedCode *> New;
  Atomic<OwnedCode::Placed *> Placed;
};

namespace {

/// The form that every linker writes: version 1, and 32-bit numbers of which
/// the table's are relative to the header. See the Linux Standard Base.
struct IndexHeader {
  static constexpr uint32_t UsualForm = 0x3b031b01;

  uint32_t Form;
  int32_t Frames;
  uint32_t Count;
};

struct IndexEntry {
  int32_t Start, Description;
};

/// How a function's description begins, with the 32-bit addresses of every code
/// model but the large one.
struct Description {
  uint32_t Length, Common;
  int32_t Start;
  uint32_t Bytes;
};

/// Returns 0 if the table has no function at \p Address.
uint64_t startOfFunction(const UnwindIndex &Index, uint64_t Address) {
  const auto *Header = reinterpret_cast<const IndexHeader *>(Index.Header);
  if (!Header || Header->Form != IndexHeader::UsualForm || !Header->Count)
    return 0;
  const auto *Found = reinterpret_cast<const IndexEntry *>(Header + 1);
  const auto Wanted = static_cast<intptr_t>(
      Address + Index.Bias - reinterpret_cast<uintptr_t>(Header));
  for (uint32_t Left = Header->Count; Left > 1;) {
    const uint32_t Half = Left / 2;
    if (Found[Half].Start <= Wanted)
      Found += Half;
    Left -= Half;
  }
  const uint64_t Offset = Wanted - Found->Start;
  const auto &Described =
      *reinterpret_cast<const Description *>(Index.Header + Found->Description);
  return Offset < Described.Bytes && Described.Bytes <= INT32_MAX
             ? Address - Offset
             : 0;
}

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

void placeNewCode(ModuleCode &Home, const UnwindIndex &Index) {
  OwnedCode *Oldest = nullptr;
  for (OwnedCode *Each = Home.New.exchange(nullptr); Each;) {
    OwnedCode *Next = Each->Next;
    Each->Next = Oldest;
    Oldest = Each;
    Each = Next;
  }
  for (OwnedCode *Each = Oldest; Each; Each = Each->Next) {
    // A return address may lie just past the end of its function.
    const uint64_t Start = startOfFunction(Index, Each->Address - 1);
    Each->Function.Start = Start;
    if (Start)
      addToTrie(Home.Placed, mixHash(Start, 0), Each->Function,
                startsAt(Start));
  }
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
    push(Code->New, *Fresh, &OwnedCode::Next);
}

Site *ownerOf(Module &Home, const UnwindIndex &Index, uint64_t Address) {
  ModuleCode *Code = Home.Code.load();
  if (!Code)
    return nullptr;
  if (Code->New.load())
    placeNewCode(*Code, Index);
  const uint64_t Start = startOfFunction(Index, Address);
  const OwnedCode::Placed *Found =
      Start ? findInTrie(Code->Placed, mixHash(Start, 0), startsAt(Start))
            : nullptr;
  return Found ? Found->Owner : nullptr;
}

} // namespace dwell
