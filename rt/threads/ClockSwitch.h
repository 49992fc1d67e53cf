// Moves the calling thread between the clock's states. A move changes the
// ThreadClock, the gate and the current window together, with signals blocked.
// docs/architecture.md has a diagram of the states.

#ifndef DWELL_RT_THREADS_CLOCKSWITCH_H
#define DWELL_RT_THREADS_CLOCKSWITCH_H

#include "rt/threads/Thread.h"

namespace dwell {

/// What a thread needs of the ticker, which is in a later layer.
struct TickSource {
  /// Returns false once it is known that Enlist would fail.
  bool (*MayTick)(Thread &);
  /// Asks for ticks. Returns false if there will be none.
  bool (*Enlist)(Thread &);
  /// Called now and then by a thread that runs probes, under every clock.
  void (*OnActivity)();
  /// Called before a timed call, which may last for ever.
  void (*BeforeWait)();
};

/// It is set before any thread begins.
inline TickSource TheTickSource;

/// Sets the lengths of the stretches that count as long, once the clock's rate
/// can be measured. Until then none does.
void setUpLongStretches();

/// Takes over the calling thread's probes, in the precise state with an
/// allowance of \p PreciseReads. Returns false if memory ran out.
bool beginPrecise(Thread &Self, uint32_t PreciseReads);

/// Makes the thread precise in \p Current, its true window. Every probe then
/// takes its slow path.
void stopTicking(Thread &Self, Window &Current);
void becomePrecise(Thread &Self);

/// Ends a long stretch of a precise thread, which it spent in \p Current.
/// Returns what ThreadClock::charge does.
bool chargeLongStretch(Thread &Self, Row &Current, ThreadClock::Stamp Seen);

/// For a short stretch in \p Current, when ThreadClock::isLookDue.
void lookAtShortStretch(Thread &Self, const Row &Current,
                        ThreadClock::Stamp Seen, uint64_t Now);

/// Makes sure that the call which has just entered \p Callee is timed by the
/// clock. A ticking thread is precise until its next probe.
void timeCall(Thread &Self, Window &Callee);

/// For a precise thread that has spent its reads. It gets more if its budget
/// allows, and otherwise starts ticking.
void reconsiderClock(Thread &Self, Window &Current);

} // namespace dwell

#endif
