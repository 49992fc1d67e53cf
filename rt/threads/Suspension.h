// Takes a coroutine's open timed calls and phases from the thread that suspends
// it to the one that resumes it. latency/History.h says how their stories go
// on.

#ifndef DWELL_RT_THREADS_SUSPENSION_H
#define DWELL_RT_THREADS_SUSPENSION_H

#include "rt/latency/History.h"
#include "rt/threads/Thread.h"

namespace dwell {

/// Returns the link for a coroutine that begins in the newest activation.
HistoryLink linkForNewCoroutine(Thread &Self);

/// Takes all that the newest activation has open. Returns the oldest of its own
/// calls, or null.
History *suspendOwnCalls(Thread &Self);

/// Opens those in the newest activation, and claims the histories that its link
/// leads to. \p Await is where the coroutine was suspended, or null.
void resumeCalls(Thread &Self, History *Oldest, Task *Await);

} // namespace dwell

#endif
