// The runtime's thread-local storage, and the values that steer the probes.

#ifndef DWELL_RT_THREADS_LOCALS_H
#define DWELL_RT_THREADS_LOCALS_H

#include "rt/tree/WindowSpace.h"
#include "rt/tree/WindowTable.h"

namespace dwell {

struct Thread;

/// The values of the latch. FinishCall takes its slow path for a window at or
/// above it.
namespace latch {
inline constexpr uintptr_t Closed = 0;
/// The thread goes on ticking, but each return checks whose window it restores.
inline constexpr uintptr_t CheckingOwners = 1;
/// Only returns that stay within \p Tier pass.
inline uintptr_t open(uint8_t Tier = 0) {
  return Tier == LastTier ? CheckingOwners : WindowSpace::ceilingOf(Tier);
}
} // namespace latch

struct ThreadLocals {
  // These two are the abi::ThreadWords.
  Atomic<Window *> Current;
  Atomic<uintptr_t> Latch;

  /// Equal to Attached, or null to make the next slow path check first whether
  /// it runs in a new process.
  Thread *Self;
  Thread *Attached;
  /// The function that the child of this thread's next clone() is to run.
  int (*CloneBody)(void *);
  /// Set while the handler of the samples' signal runs the one that it
  /// replaced.
  bool IsForwardingSignal;
  /// Set between the pass's two reports of a call that restricts the program.
  bool IsRestricting;
};

extern __thread ThreadLocals Locals asm("dwellLocals")
    __attribute__((tls_model("initial-exec"), visibility("hidden")));

/// All zeroes, so that every StartCall misses while one of the first two is
/// current. They serve until moveEmptyWindows.
extern Window FirstEmptyWindows[FirstSlotSites + 2]
    __attribute__((visibility("hidden")));

/// The empty window that is current while the thread's true window is parked.
extern Window *WhileParked asm("dwellWhileParked")
    __attribute__((visibility("hidden")));
/// The one that is current from the ticker's recall until the next probe.
extern Window *WhileRecalled asm("dwellWhileRecalled")
    __attribute__((visibility("hidden")));

} // namespace dwell

#endif
