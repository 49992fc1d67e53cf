// The wait for a lock or a condition that one thread is in; see LockBlame.h.

#ifndef DWELL_RT_THREADS_LOCKWAIT_H
#define DWELL_RT_THREADS_LOCKWAIT_H

#include <stdint.h>

namespace dwell {

struct LockWait {
  /// At most one of these two is set.
  struct ContendedLock *Lock;
  struct Condition *OnCondition;
  uint64_t JoinedAt;
  /// The mutex of the wait on a condition that is about to begin.
  const void *Mutex;
};

} // namespace dwell

#endif
