// Shares each wait for a lock among the contexts that held it meanwhile.
//
// The pass checks libc's word in the lock, and reports only where a thread may
// have to wait. Waiters join the lock's queue. A thread that releases the lock
// takes the waiting during its hold from that queue, and adds it to its own
// row. A thread that waits on a condition joins its mutex's queue when it is
// signalled.

#ifndef DWELL_RT_THREADS_LOCKBLAME_H
#define DWELL_RT_THREADS_LOCKBLAME_H

#include "rt/threads/Thread.h"

namespace dwell {

void beforeLockWait(Thread &Self, const void *Lock);
void beforeRelease(Thread &Self, const void *Lock);

/// These two come in this order, before each wait on a condition.
inline void noteMutexOfWait(Thread &Self, const void *Mutex) {
  Self.Waiting.Mutex = Mutex;
}
void beforeConditionWait(Thread &Self, const void *Address);
void beforeSignal(const void *Address, bool WakesAll);

/// Ends the wait of \p Self, if it is in one. A thread that was cancelled in
/// one calls it as it ends.
void afterWait(Thread &Self, bool HasSucceeded);

/// For a forked child, in which no thread waits. \p Self may be null.
void forgetWaiters(Thread *Self);

} // namespace dwell

#endif
