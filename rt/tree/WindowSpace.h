// The address space of all threads' windows.
//
// A probe reads at any slot's offset from any window, so every block of windows
// is followed by that much readable memory. Threads share blocks, and with them
// that cost. Memory is handed out downwards, so that one comparison tells the
// windows of a forked child from those that it inherited.

#ifndef DWELL_RT_TREE_WINDOWSPACE_H
#define DWELL_RT_TREE_WINDOWSPACE_H

#include "rt/abi/Probes.h"

namespace dwell {

/// How many sites can have a slot. Any others always take the slow path.
inline constexpr uint32_t MaxSlotSites = 131'072;

class WindowSpace {
public:
  /// Returns zeroed pages that last as long as the process, or null. \p Bytes
  /// is a multiple of the page size.
  static void *take(size_t Bytes);

  /// Every inherited window lies at or above this address. Windows of this
  /// process lie below it, unless the kernel had no room there.
  static uintptr_t inheritedFloor() { return InheritedFloor; }

  /// For a forked child, before it has a second thread.
  static void noteFork();

private:
  static inline uintptr_t InheritedFloor = UINTPTR_MAX;
};

} // namespace dwell

#endif
