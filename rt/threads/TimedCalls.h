// Opens and closes the calling thread's timed calls, phases and, while there is
// a timeline, external calls. A call that closes goes into its spread, among
// the slowest calls and on the timeline.

#ifndef DWELL_RT_THREADS_TIMEDCALLS_H
#define DWELL_RT_THREADS_TIMEDCALLS_H

#include "rt/threads/Thread.h"

namespace dwell {

/// \p Context is the row that the call has just entered.
abi::TimedStart openTimedCall(Thread &Self, const Site &Function,
                              const Row &Context, uintptr_t Frame);
void closeTimedCall(Thread &Self, const Site &Function, abi::TimedStart Start,
                    uint64_t Cycles);

void openExternalCall(Thread &Self, const Row &Context);

/// For the thread's innermost phase, which has just begun in \p Context.
void openPhase(Thread &Self, const Row &Context, const Moment &Now);
/// For the phases that have just ended.
void closeEndedPhases(Thread &Self, const Moment &Now);

/// Closes the calls that the thread has left without their own probes, as by a
/// return from an external, an exception or a jump. It is now in \p Context.
void closeCallsOutside(Thread &Self, const Row &Context);
/// The same for the timed calls that a jump to \p Frame has skipped. Only their
/// frames tell the levels of a recursion apart.
void closeCallsBelow(Thread &Self, uintptr_t Frame);
/// If the open call at \p Index has the claim on a history, adds its story to
/// that and gives up the claim. It needs the Turn.
void releaseHistory(Thread &Self, uint32_t Index, const Moment &Now);
/// Closes all that began in the newest activation.
void closeOwnCalls(Thread &Self, const Moment &Now);
/// For a thread that ends.
void closeAllCalls(Thread &Self);

/// For a thread that is about to change stacks. Its timed calls may then finish
/// in any order and on any thread, so they keep only their durations.
void releaseOpenCalls(Thread &Self);

} // namespace dwell

#endif
