// Ends the stretches that may hold a wait, and books that wait.

#ifndef DWELL_RT_THREADS_STRETCHES_H
#define DWELL_RT_THREADS_STRETCHES_H

#include "rt/threads/Thread.h"

namespace dwell {

/// It is sampling/StackSamples.h's recordWait, which is in a later layer. It is
/// set before any thread has samples.
inline Row *(*RecordWait)(Thread &, Row &, SampleKind, uint64_t);

/// For the thread itself, whose stack still holds \p Context. It may unwind
/// that to sample \p Ns of the kind Blocked or Blocking, and then returns the
/// row of the true path, or \p Context where it finds no other. Otherwise it
/// returns null.
inline Row *sampleWait(Thread &Self, Row &Context, SampleKind Kind,
                       uint64_t Ns) {
  return Self.SampleTimer.load() && !TheStopwatch.isPaused()
             ? RecordWait(Self, Context, Kind, Ns)
             : nullptr;
}

/// Sets the lengths of the stretches that count as long, once the clock's rate
/// can be measured. Until then none does.
void setUpLongStretches();
/// Makes the next stretch long from the usual length on, or from the shorter
/// one for a clocked call.
void expectStretch(Thread &Self, bool IsClockedCall);

/// The row that gets a stretch in the state \p How, if \p Current is the
/// thread's context.
Row &rowFor(Thread &Owner, ThreadClock::Mode How, Row &Current);

/// For a thread that has just begun, at the reading \p Now. It has clocked
/// calls in hand in proportion to its \p PreciseReads.
void startWaits(Thread &Self, const WaitMeter::Reading &Now,
                uint32_t PreciseReads);

/// Lets calls to an external that has blocked for \p Ns be clocked, as far as
/// their budget goes. \p SpareNs of that were spare.
void noteWaiter(Thread &Owner, Row &Waiter, uint64_t Ns, uint64_t SpareNs);

/// Returns the part of \p Look that belongs in a story. On an unknown path that
/// is only the wait, since samples give the rest to the functions that ran.
inline RowTime forStories(RowTime Look) {
  if (Look.Context->IsPathUnknown && isUnknownPath(functionOf(*Look.Context)))
    Look.Ns = Look.WaitNs;
  return Look;
}

// These are for the thread itself.

/// Gives a stretch that it has claimed to \p Owner.
void giveStretch(Thread &Self, Row &Owner, ThreadClock::Stamp Seen,
                 uint64_t Now);
/// Ends the stretch of a precise thread, as one that the runtime spent.
void chargeRuntime(Thread &Self);
/// Ends a long stretch of a precise thread, which it spent in \p Current.
/// Returns what ThreadClock::charge does.
bool chargeLongStretch(Thread &Self, Row &Current, ThreadClock::Stamp Seen,
                       uint64_t Now);
/// Ends the stretch that began at \p Seen, in which a probe of \p Current has
/// taken a reading. Otherwise that would go to the next stretch, which may be
/// far shorter.
void chargeReading(Thread &Self, Row &Current, ThreadClock::Stamp Seen);
/// For a short stretch in \p Current, when ThreadClock::isLookDue.
void lookAtShortStretch(Thread &Self, const Row &Current,
                        ThreadClock::Stamp Seen, uint64_t Now);

/// Ends the stretch of a ticking thread that has been recalled. Any thread may
/// call it. The switches are as for WaitMeter::endStretch.
void makeIdle(Thread &Target, ThreadClock::Stamp Seen, Switches SoFar,
              Switches Ongoing);

} // namespace dwell

#endif
