#include "rt/tree/WindowSpace.h"

#include "rt/support/Memory.h"

namespace dwell {
namespace {

constexpr size_t FullReach = MaxSlotSites * sizeof(abi::Slot);
constexpr size_t FirstReach = max<size_t>(8 << 10, LargestPage);
constexpr size_t FirstBlockBytes = 16 << 10, LargestBlockBytes = 64 << 20;
/// Each block keeps its last two entries free, for emptyWindows.
constexpr size_t EmptyBytes = 2 * sizeof(abi::Slot);
/// A block is asked for this far below the one before.
constexpr uintptr_t Distance = uintptr_t{1} << 32;
/// The first tier begins one part in this many of the address space below the
/// kernel's own choices, and each later one that part below the last.
constexpr uintptr_t FirstTierParts = 64, TierParts = 512;

struct Block {
  /// The windows lie between these addresses, and the reach follows.
  uintptr_t Start, End;
  Atomic<size_t> BytesLeft, Reach;
  Block *Older;
  bool IsInherited;
};

Atomic<Block *> Newest[LastTier + 1];
/// The lowest address that has been handed out in each tier, inverted.
Atomic<uintptr_t> InvertedLowest[LastTier + 1];
/// A block gets the wanted reach before it hands out more memory, and every
/// block that has handed out any has the granted one.
Atomic<size_t> WantedReach = {FirstReach}, GrantedReach = {FirstReach};

void raiseTo(Atomic<uintptr_t> &Highest, uintptr_t Value) {
  for (uintptr_t Seen; Value > (Seen = Highest.load());)
    Highest.replace(Seen, Value);
}

void lowerTo(Atomic<uintptr_t> &Inverted, uintptr_t Address) {
  raiseTo(Inverted, ~Address);
}

bool mapAt(uintptr_t Place, size_t Bytes) {
  void *Pages = mapPages(Bytes, Place);
  if (reinterpret_cast<uintptr_t>(Pages) == Place)
    return true;
  unmapPages(Pages, Bytes);
  return false;
}

/// Of two threads that try at once, only one gets the pages.
bool extend(Block &Short, size_t Reach) {
  const size_t Had = Short.Reach.load();
  if (Had < Reach && mapAt(Short.End + Had, Reach - Had))
    Short.Reach.store(Reach);
  return Short.Reach.load() >= Reach;
}

/// Returns 0 if the block has no room.
uintptr_t takeFrom(Block &Source, size_t Bytes) {
  for (;;) {
    const size_t Left = Source.BytesLeft.load();
    if (Left < Bytes || !extend(Source, WantedReach.load()))
      return 0;
    if (Source.BytesLeft.replace(Left, Left - Bytes))
      return Source.Start + Left - Bytes;
  }
}

/// The address below which a tier's next block belongs.
uintptr_t topOf(uint8_t Tier) {
  if (const uintptr_t Inverted = InvertedLowest[Tier].load())
    return ~Inverted;
  if (const uintptr_t Ceiling = WindowSpace::ceilingOf(Tier);
      Ceiling != UINTPTR_MAX)
    return Ceiling - Ceiling / TierParts;
  const auto KernelsChoice = reinterpret_cast<uintptr_t>(allocateForever(0));
  return KernelsChoice - KernelsChoice / FirstTierParts;
}

/// Returns the start of a new block and sets \p Reach, or returns 0.
uintptr_t mapBlock(size_t Bytes, uintptr_t Below, size_t &Reach) {
  // Another thread may have just taken the first place.
  constexpr int Tries = 3;
  Reach = WantedReach.load();
  for (int Try = 0; Try < Tries; ++Try) {
    Below = since(Distance + Bytes, Below) & ~(LargestPage - 1);
    if (Below && mapAt(Below, Bytes + Reach))
      return Below;
  }
  // Where the kernel chooses, as under a sanitizer, there is no room to grow.
  Reach = FullReach;
  return reinterpret_cast<uintptr_t>(mapPages(Bytes + Reach));
}

/// Returns false if memory ran out.
bool addBlock(uint8_t Tier, Block *Older, size_t LeastBytes) {
  const size_t Grown =
      Older && !Older->IsInherited ? 4 * (Older->End - Older->Start) : 0;
  const size_t Bytes =
      roundUp(max(LeastBytes, clamp(Grown, FirstBlockBytes, LargestBlockBytes)),
              LargestPage);
  size_t Reach;
  const uintptr_t Start = mapBlock(Bytes, topOf(Tier), Reach);
  if (!Start)
    return false;
  auto *Fresh = static_cast<Block *>(allocateForever(sizeof(Block)));
  if (Fresh)
    *Fresh = {Start,   Start + Bytes, {Bytes - EmptyBytes},
              {Reach}, Older,         false};
  if (!Fresh || !Newest[Tier].replace(Older, Fresh))
    unmapPages(reinterpret_cast<void *>(Start), Bytes + Reach);
  return Fresh;
}

} // namespace

void *WindowSpace::take(size_t Bytes, uint8_t Tier) {
  for (;;) {
    Block *Seen = Newest[Tier].load();
    if (const uintptr_t Start = Seen ? takeFrom(*Seen, Bytes) : 0) {
      lowerTo(InvertedLowest[Tier], Start);
      for (unsigned Later = Tier + 1; Later <= LastTier; ++Later)
        lowerTo(InvertedCeilings[Later], Start);
      return reinterpret_cast<void *>(Start);
    }
    if (!addBlock(Tier, Seen, 2 * Bytes))
      return nullptr;
  }
}

void *WindowSpace::emptyWindows() {
  const Block *Oldest = Newest[0].load();
  while (Oldest && Oldest->Older)
    Oldest = Oldest->Older;
  return Oldest ? reinterpret_cast<void *>(Oldest->End - EmptyBytes) : nullptr;
}

bool WindowSpace::reaches(uint32_t Offset) {
  return Offset < GrantedReach.load();
}

bool WindowSpace::extendTo(uint32_t Offset) {
  size_t Reach = FirstReach;
  while (Reach <= Offset)
    Reach *= 2;
  raiseTo(WantedReach, Reach);
  for (Atomic<Block *> &First : Newest)
    for (Block *Each = First.load(); Each; Each = Each->Older)
      if (!extend(*Each, Reach))
        return false;
  raiseTo(GrantedReach, Reach);
  return true;
}

void WindowSpace::noteFork() {
  for (uint8_t Tier = 0; Tier <= LastTier; ++Tier) {
    lowerTo(InvertedCeilings[Tier], ~InvertedLowest[Tier].load());
    if (Block *Seen = Newest[Tier].load();
        Seen && Seen->Start + Seen->BytesLeft.load() > ceilingOf(Tier)) {
      Seen->BytesLeft.store(0);
      Seen->IsInherited = true;
    }
  }
}

} // namespace dwell
