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

/// It lies at the lowest address of its block, which no window reaches.
struct Block {
  size_t Bytes;
  Atomic<size_t> BytesLeft;
};

Atomic<Block *> Open;
/// The lowest address that has been handed out.
Atomic<uintptr_t> Lowest = {UINTPTR_MAX};

void *takeFrom(Block &Source, size_t Bytes) {
  size_t Left;
  do
    Left = Source.BytesLeft.load();
  while (Left > Bytes && !Source.BytesLeft.replace(Left, Left - Bytes));
  if (Left <= Bytes)
    return nullptr;
  const uintptr_t Start = reinterpret_cast<uintptr_t>(&Source) + Left - Bytes;
  for (uintptr_t Seen; Start < (Seen = Lowest.load());)
    Lowest.replace(Seen, Start);
  return reinterpret_cast<void *>(Start);
}

Block *mapBlock(size_t Bytes) {
  const uintptr_t Ceiling = Lowest.load(),
                  Below = Distance + Bytes + ReachBytes;
  const bool IsChild = WindowSpace::inheritedFloor() != UINTPTR_MAX;
  auto *Fresh = static_cast<Block *>(mapPages(
      Bytes + ReachBytes, IsChild && Ceiling > Below ? Ceiling - Below : 0));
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

void *WindowSpace::take(size_t Bytes) {
  for (;;) {
    Block *Seen = Open.load();
    if (void *Taken = Seen ? takeFrom(*Seen, Bytes) : nullptr)
      return Taken;
    Block *Fresh =
        mapBlock(max(2 * Bytes, Seen ? min(4 * Seen->Bytes, LargestBlockBytes)
                                     : FirstBlockBytes));
    if (!Fresh)
      return nullptr;
    if (!Open.replace(Seen, Fresh))
      unmapPages(Fresh, Fresh->Bytes + ReachBytes);
  }
}

void WindowSpace::noteFork() {
  InheritedFloor = Lowest.load();
  if (const Block *Seen = Open.load();
      Seen && reinterpret_cast<uintptr_t>(Seen) + Seen->BytesLeft.load() >
                  InheritedFloor)
    Open.store(nullptr);
}

} // namespace dwell
