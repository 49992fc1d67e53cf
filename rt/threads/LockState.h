// What one thread keeps so that waits for locks can be blamed; see LockBlame.h.

#ifndef DWELL_RT_THREADS_LOCKSTATE_H
#define DWELL_RT_THREADS_LOCKSTATE_H

#include "rt/support/Atomic.h"

namespace dwell {

/// A waiter adds to a row of the thread that released the lock, and that thread
/// may end meanwhile. So either its rows are visited or they are summed.
class LockState {
public:
  /// Runs \p Visit, unless the rows are being summed.
  template <class Function> bool visitRows(Function Visit) {
    const bool Result = Visitors.fetchAdd(1) < Closed && Visit();
    Visitors.fetchAdd(-1);
    return Result;
  }

  /// Returns false while the rows are being visited.
  bool closeRows() { return Visitors.replace(0, Closed); }
  void reopenRows() { Visitors.fetchAdd(-Closed); }
  /// For a forked child, in which no other thread exists.
  void forgetVisitors() { Visitors.store(0); }

  /// When the thread's latest wait began, in measured time and by the clock.
  uint64_t WaitMeasured, WaitCycles;
  /// When it last released a lock that others were waiting for.
  Atomic<uint64_t> ReleaseCycles;

private:
  static constexpr uint32_t Closed = 1U << 31;

  Atomic<uint32_t> Visitors;
};

} // namespace dwell

#endif
