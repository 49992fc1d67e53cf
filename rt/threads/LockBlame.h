// Blames each wait for a lock on the context that released it.
//
// The pass checks libc's word in the lock, and reports only where a thread may
// have to wait. A thread that releases such a lock leaves a note of its
// context. The waiter reads the note once it has the lock, and so reads that of
// the release which ended its wait.

#ifndef DWELL_RT_THREADS_LOCKBLAME_H
#define DWELL_RT_THREADS_LOCKBLAME_H

#include "rt/threads/Thread.h"

namespace dwell {

void beforeLockWait(Thread &Self);
/// For a wait that has ended with \p Lock taken.
void afterLockWait(Thread &Self, const void *Lock);
void beforeRelease(Thread &Self, const void *Lock);

} // namespace dwell

#endif
