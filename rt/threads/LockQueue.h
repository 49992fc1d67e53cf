// The threads that wait for one lock, and how long they have waited together
// since it last changed hands.

#ifndef DWELL_RT_THREADS_LOCKQUEUE_H
#define DWELL_RT_THREADS_LOCKQUEUE_H

#include "rt/support/Atomic.h"

namespace dwell {

/// Zeroed memory is an empty queue. Any thread may call it, and none waits.
/// Times are arguments in any one unit, so that tests can choose them.
class LockQueue {
public:
  uint32_t numWaiters() const { return Sum.load() & CountMask; }

  void join(uint64_t Now) { Sum.fetchAdd(1 - (Now << CountBits)); }

  /// For a waiter that now has the lock. Nobody is known to have held it since
  /// the last release, so the waiting since then is nobody's fault.
  void acquire(uint64_t Now) {
    leaveAt(Now);
    release(Now);
  }

  /// For a waiter that goes without the lock. Its wait since \p JoinedAt is
  /// nobody's fault, as far as no holder has been given it.
  void giveUp(uint64_t JoinedAt) { leaveAt(max(JoinedAt, SettledAt.load())); }

  /// Returns how long all waiters have waited during the hold that ends now.
  uint64_t release(uint64_t Now) {
    const uint64_t Seen = Sum.load();
    const uint64_t Waited =
        (Seen & ~CountMask) + (Seen & CountMask) * (Now << CountBits);
    SettledAt.store(Now);
    // Threads read the clock a moment before they come here, so the difference
    // can be negative.
    return max<int64_t>(static_cast<int64_t>(Waited - Settled.exchange(Waited)),
                        0) >>
           CountBits;
  }

private:
  static constexpr unsigned CountBits = 16;
  static constexpr uint64_t CountMask = (1 << CountBits) - 1;

  void leaveAt(uint64_t Time) { Sum.fetchAdd((Time << CountBits) - 1); }

  /// The low bits count the waiters. The rest is the sum of the times at which
  /// threads left, less those at which they joined. With the present time added
  /// for each waiter, that is all the waiting so far. It may wrap.
  Atomic<uint64_t> Sum;
  /// That total at the last release, and its time.
  Atomic<uint64_t> Settled, SettledAt;
};

} // namespace dwell

#endif
