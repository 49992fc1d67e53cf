#include "rt/sampling/CodeOwners.h"

#include "rt/support/Trie.h"

namespace dwell {

struct OwnedCode {
  Site *Owner;
  const Module *Home;
  /// The probe's address, and once it is placed the function's first.
  uint64_t Address, Start;
  OwnedCode *Next;
  Atomic<OwnedCode *> Branches[2];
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
  return [Start](const OwnedCode &Each) { return Each.Start == Start; };
}

void placeNewCode(Module &Home, const UnwindIndex &Index) {
  OwnedCode *Oldest = nullptr;
  for (OwnedCode *Each = Home.NewCode.exchange(nullptr); Each;) {
    OwnedCode *Next = Each->Next;
    Each->Next = Oldest;
    Oldest = Each;
    Each = Next;
  }
  for (OwnedCode *Each = Oldest; Each; Each = Each->Next) {
    // A return address may lie just past the end of its function.
    Each->Start = startOfFunction(Index, Each->Address - 1);
    if (Each->Start)
      addToTrie(Home.PlacedCode, mixHash(Each->Start, 0), *Each,
                startsAt(Each->Start));
  }
}

} // namespace

void noteProbeAddress(Site &Owner, Module &Home, uint64_t Address) {
  // A library that is opened again and again takes no more memory.
  if (const OwnedCode *Last = Owner.LastCode.load();
      Last && Last->Home == &Home && Last->Address == Address)
    return;
  auto *Fresh = static_cast<OwnedCode *>(allocateForever(sizeof(OwnedCode)));
  if (!Fresh)
    return warn(Warning::OutOfMemory);
  Fresh->Owner = &Owner;
  Fresh->Home = &Home;
  Fresh->Address = Address;
  Owner.LastCode.store(Fresh);
  push(Home.NewCode, *Fresh, &OwnedCode::Next);
}

Site *ownerOf(Module &Home, const UnwindIndex &Index, uint64_t Address) {
  if (Home.NewCode.load())
    placeNewCode(Home, Index);
  const uint64_t Start =
      Home.PlacedCode.load() ? startOfFunction(Index, Address) : 0;
  const OwnedCode *Found =
      Start ? findInTrie(Home.PlacedCode, mixHash(Start, 0), startsAt(Start))
            : nullptr;
  return Found ? Found->Owner : nullptr;
}

} // namespace dwell
