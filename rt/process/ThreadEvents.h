// What happens to the calling thread when it is attached, at its end and at a
// fork.

#ifndef DWELL_RT_PROCESS_THREADEVENTS_H
#define DWELL_RT_PROCESS_THREADEVENTS_H

#include <ucontext.h>

#include "rt/threads/Thread.h"

namespace dwell {

/// It must come before any other call.
void setUpThreadEvents();

/// Makes the calling thread ready for probes, and gives it a Thread if it has
/// none. Returns null if memory ran out.
Thread *attachThread(uint32_t PreciseReads);
/// Gives it a Thread from inside a signal handler.
void attachInvitedThread(uint32_t PreciseReads, ucontext_t &Interrupted);

/// Takes the thread-local storage from the ticker, since it is about to be
/// freed. Later probes still count, with the precise clock.
void withdrawThread(Thread &Self);

/// For the helper. It sums the threads that have gone, looks for new ones, and
/// gives a timer to those that await one. Returns false to be called again
/// soon.
bool doThreadChores();

/// For a forked child, which has only the calling thread. Its calls start from
/// none, and its time from \p Start.
void keepOnlyThisThread(uint32_t PreciseReads, uint64_t Start);

} // namespace dwell

#endif
