// The address space of all threads' windows.
//
// A probe reads at any slot's offset from any window, so every block of windows
// is followed by that much readable memory, its *reach*. Threads share blocks,
// and with them that cost. Blocks lie far from other mappings, so that their
// reach can grow as sites get offsets. Memory is handed out downwards, so that
// one comparison tells the windows of a forked child from those that it
// inherited.
//
// A window's *tier* is the number of scopes above its row. Each tier has
// blocks of its own, below those of the tiers before. So the same comparison
// tells that a return leaves a scope.

#ifndef DWELL_RT_TREE_WINDOWSPACE_H
#define DWELL_RT_TREE_WINDOWSPACE_H

#include "rt/abi/Probes.h"
#include "rt/support/Atomic.h"

namespace dwell {

/// How many sites can have a slot, at first and after WindowSpace::liftLimit.
/// Any others always take the slow path.
inline constexpr uint32_t FirstSlotSites = 16'384, MaxSlotSites = 131'072;

/// It also holds the windows of all deeper tiers.
inline constexpr uint8_t LastTier = 31;

class WindowSpace {
public:
  /// Returns zeroed memory that lasts as long as the process, or null. \p Bytes
  /// is a multiple of the size of a cache line.
  static void *take(size_t Bytes, uint8_t Tier);

  /// Two entries that are followed by zeroes as far as any window reaches. Null
  /// before the first take.
  static void *emptyWindows();

  static uint32_t slotSites() { return SlotSites.load(); }
  /// For when those are the only empty windows in use.
  static void liftLimit() { SlotSites.store(MaxSlotSites); }

  /// Whether a probe may read at \p Offset from every window.
  static bool reaches(uint32_t Offset);
  /// Makes that so, and returns false if it could not.
  static bool extendTo(uint32_t Offset);

  /// Every window of an earlier tier, and every inherited one of this tier,
  /// lies at or above this address. The tier's other windows lie below it,
  /// unless the kernel had no room there.
  static uintptr_t ceilingOf(uint8_t Tier) {
    return ~InvertedCeilings[Tier].load();
  }

  /// For a forked child, before it has a second thread.
  static void noteFork();

private:
  static inline Atomic<uint32_t> SlotSites = {FirstSlotSites};
  /// The bits are inverted, so that zero is the highest address.
  static inline Atomic<uintptr_t> InvertedCeilings[LastTier + 1];
};

} // namespace dwell

#endif
