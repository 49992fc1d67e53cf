#include "rt/tree/WindowSpace.h"

#include <sys/mman.h>

#include "rt/support/Kernel.h"
#include "rt/support/Memory.h"

namespace dwell {
namespace {

constexpr size_t ReachBytes = MaxSlotSites * sizeof(abi::Slot);
constexpr size_t FirstBlockBytes = 512 << 10, LargestBlockBytes = 64 << 20;
/// A child asks for its blocks this far below the inherited ones.
constexpr uintptr_t Distance = uintptr_t{1} << 32;
/// A layer begins one part in this many of the address space below the last.
constexpr uintptr_t LayerParts = 512;
constexpr uintptr_t LargestPage = 64 << 10;

/// It lies at the lowest address of its block, which no window reaches.
struct Block {
  size_t Bytes;
  Atomic<size_t> BytesLeft;
};

Atomic<Block *> Open[LastLayer + 1];
/// The lowest address that has been handed out in each layer, inverted.
Atomic<uintptr_t> InvertedLowest[LastLayer + 1];

void lowerTo(Atomic<uintptr_t> &Inverted, uintptr_t Address) {
  for (uintptr_t Seen; ~Address > (Seen = Inverted.load());)
    Inverted.replace(Seen, ~Address);
}

/// Returns 0 if the block has no room.
uintptr_t takeFrom(Block &Source, size_t Bytes) {
  size_t Left;
  do
    Left = Source.BytesLeft.load();
  while (Left > Bytes && !Source.BytesLeft.replace(Left, Left - Bytes));
  return Left > Bytes ? reinterpret_cast<uintptr_t>(&Source) + Left - Bytes : 0;
}

/// Returns 0 where any place will do.
uintptr_t placeFor(size_t Bytes, uint8_t Layer) {
  const uintptr_t Ceiling = WindowSpace::ceilingOf(Layer),
                  Lowest = ~InvertedLowest[Layer].load();
  // The kernel's own choice could lie below the next layer.
  if (Ceiling == UINTPTR_MAX && !InvertedLowest[1].load())
    return 0;
  const uintptr_t Top =
      Lowest == UINTPTR_MAX ? Ceiling - Ceiling / LayerParts : Lowest;
  return since(Distance + Bytes, Top) & ~(LargestPage - 1);
}

Block *mapBlock(size_t Bytes, uint8_t Layer) {
  auto *Fresh = static_cast<Block *>(
      mapPages(Bytes + ReachBytes, placeFor(Bytes + ReachBytes, Layer)));
  if (!Fresh)
    return nullptr;
  // Memory that cannot be written takes no pages, even under mlockall.
  kernelCall(SYS_mprotect, reinterpret_cast<char *>(Fresh) + Bytes, ReachBytes,
             PROT_READ);
  Fresh->Bytes = Bytes;
  Fresh->BytesLeft.store(Bytes);
  return Fresh;
}

} // namespace

void *WindowSpace::take(size_t Bytes, uint8_t Layer) {
  for (;;) {
    Block *Seen = Open[Layer].load();
    if (const uintptr_t Start = Seen ? takeFrom(*Seen, Bytes) : 0) {
      lowerTo(InvertedLowest[Layer], Start);
      for (unsigned Later = Layer + 1; Later <= LastLayer; ++Later)
        lowerTo(InvertedCeilings[Later], Start);
      return reinterpret_cast<void *>(Start);
    }
    Block *Fresh =
        mapBlock(max(2 * Bytes, Seen ? min(4 * Seen->Bytes, LargestBlockBytes)
                                     : FirstBlockBytes),
                 Layer);
    if (!Fresh)
      return nullptr;
    if (!Open[Layer].replace(Seen, Fresh))
      unmapPages(Fresh, Fresh->Bytes + ReachBytes);
  }
}

void WindowSpace::noteFork() {
  for (uint8_t Layer = 0; Layer <= LastLayer; ++Layer) {
    lowerTo(InvertedCeilings[Layer], ~InvertedLowest[Layer].load());
    if (const Block *Seen = Open[Layer].load();
        Seen && reinterpret_cast<uintptr_t>(Seen) + Seen->BytesLeft.load() >
                    ceilingOf(Layer))
      Open[Layer].store(nullptr);
  }
}

} // namespace dwell
