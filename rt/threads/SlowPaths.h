// The steps of a probe's slow path, for the thread that runs the probe. Each
// probe calls settle, then count if it has a site, and then enter.

#ifndef DWELL_RT_THREADS_SLOWPATHS_H
#define DWELL_RT_THREADS_SLOWPATHS_H

#include "rt/support/Clock.h"
#include "rt/threads/ClockSwitch.h"
#include "rt/threads/OwnWindow.h"

namespace dwell {

Window &settleSlow(Thread &Self);
/// Returns what ThreadClock::charge does.
bool settleLongStretch(Thread &Self, Row &Current, ThreadClock::Stamp Seen);
Step callSlow(Thread &Self, Window &Caller, Site &Callee, uint64_t Hits);
Step callSlow(Thread &Self, Window &Caller, abi::SiteCell &Cell, uint64_t Hits);

/// Brings the clock up to date and returns the thread's true window.
inline Window &settle(Thread &Self) {
  const ThreadClock::Stamp Seen = Self.Time.stamp();
  if (DWELL_UNLIKELY(Seen.mode() != ThreadClock::Precise ||
                     Locals.Current.load() != WhileParked))
    return settleSlow(Self);
  Window &Current = *Self.Place.Parked.load();
  Row &Context = *Current.Context.load();
  const uint64_t Now = Clock::now();
  const bool IsLong = Self.Time.isLong(Seen, Now);
  if (DWELL_UNLIKELY(!IsLong && Self.Time.isLookDue(Now)))
    lookAtShortStretch(Self, Context, Seen, Now);
  const bool HasReads = DWELL_UNLIKELY(IsLong)
                            ? settleLongStretch(Self, Context, Seen)
                            : Self.Time.charge(Context, Seen, Now);
  if (DWELL_UNLIKELY(!HasReads))
    reconsiderClock(Self, Current);
  return Current;
}

/// The same, and sets \p Cycles to the time, with one read of the clock in all.
inline Window &settleAndRead(Thread &Self, uint64_t &Cycles) {
  if (Self.Time.stamp().mode() != ThreadClock::Precise) {
    Cycles = Clock::now();
    return settle(Self);
  }
  Window &Current = settle(Self);
  Cycles = Self.Time.stamp().time();
  return Current;
}

/// Makes \p Target the thread's true window.
inline void enter(Thread &Self, Window &Target) {
  if (Self.Time.stamp().mode() == ThreadClock::Precise)
    Self.Place.park(Target);
  else
    Locals.Current.store(&Target);
}

/// Counts a call. \p Offset is that of the callee's slot, as far
/// as the caller knows it.
template <class SiteSource>
Step count(Thread &Self, Window &Caller, uint32_t Offset, SiteSource &Callee,
           uint64_t Hits) {
  Window *Known = Caller.follow(Offset, Hits);
  return DWELL_LIKELY(Known) ? Step{&Caller, Known}
                             : callSlow(Self, Caller, Callee, Hits);
}

} // namespace dwell

#endif
