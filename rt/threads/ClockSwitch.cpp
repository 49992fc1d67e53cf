#include "rt/threads/ClockSwitch.h"

#include "rt/base/Settings.h"
#include "rt/support/Checks.h"
#include "rt/threads/OwnWindow.h"

namespace dwell {
namespace {

/// A clocked call that waits for less than this earns its thread no reads.
constexpr uint64_t ShortWaitNs = 5 * Millisecond;

/// Ends the stretch of a thread that is not precise. Signals must be blocked.
/// \p Before is its true window, and \p After the one that it goes on in.
void switchToPrecise(Thread &Self, Window &Before, Window &After,
                     uint64_t Now) {
  DWELL_CHECK(areSignalsBlocked());
  Locals.Latch.store(latch::Closed);
  // In this order no tick can find the thread in a clocked call.
  const ThreadClock::Stamp Seen = Self.Time.becomePrecise(Now);
  Self.Place.park(After);
  giveStretch(Self, rowFor(Self, Seen.mode(), *Before.Context.load()), Seen,
              Now);
}

void suspendTicking(Thread &Self, Window &Caller, Window &Callee) {
  const SignalsBlocked Blocked;
  if (Self.Time.stamp().mode() == ThreadClock::Precise)
    return;
  const uint64_t Now = Clock::now();
  switchToPrecise(Self, Caller, Callee, Now);
  Self.Time.grantReadsForCall(Now, Clock::toCycles(ShortWaitNs, Now));
}

/// Notes where the unclocked time goes if no look finds the thread. It is never
/// an external that is about to return.
void noteStart(Thread &Self, Row &Current) {
  const Site *Where = Current.Callee.load();
  const bool IsLeaving = Where && Where->Kind == SiteKind::ExternalCall;
  if (!TheStopwatch.isPaused())
    Self.Measured.Looks.add(
        IsLeaving && Self.Measured.Tree.holds(*Current.Parent) ? *Current.Parent
                                                               : Current,
        RowLooks::Starts, 1);
}

} // namespace

bool beginPrecise(Thread &Self, uint32_t PreciseReads, uint64_t Start) {
  Window *Root = Self.Windows.entryOf(Self.Measured.Tree.root());
  if (!Root)
    return false;
  Self.Time.start(Start, PreciseReads);
  expectStretch(Self, /*IsClockedCall=*/false);
  Locals.Latch.store(latch::Closed);
  Self.Place.park(*Root);
  return true;
}

void becomePrecise(Thread &Self, Window &Current) {
  if (Self.Time.stamp().mode() == ThreadClock::Precise)
    return;
  {
    const SignalsBlocked Blocked;
    if (Self.Time.stamp().mode() == ThreadClock::Precise)
      return;
    switchToPrecise(Self, Current, Current, Clock::now());
    Self.Time.grantReads(ThreadClock::TrialReads);
  }
  chargeReading(Self, *Current.Context.load(), Self.Time.stamp());
}

void becomePrecise(Thread &Self) { becomePrecise(Self, currentWindow(Self)); }

void stepAside() {
  Thread *Self = Locals.Attached;
  if (!Self)
    return;
  Window &Current = currentWindow(*Self);
  becomePrecise(*Self, Current);
  const ThreadClock::Stamp Seen = Self->Time.stamp();
  if (const uint64_t Now = Clock::now();
      Seen.mode() == ThreadClock::Precise &&
      Self->Time.claim(Seen, Now, ThreadClock::Aside))
    giveStretch(*Self, *Current.Context.load(), Seen, Now);
}

RuntimeWork::~RuntimeWork() {
  if (Locals.Attached)
    becomePrecise(*Locals.Attached);
}

void clockCall(Thread &Self, Window &Caller, Window &Callee) {
  ClockingBudget &Budget = Callee.Context.load()->Budget;
  TheTickSource.BeforeWait();
  if (Self.Time.isTicking()) {
    Budget.spend(ClockingBudget::TickingCostNs);
    suspendTicking(Self, Caller, Callee);
    chargeReading(Self, *Callee.Context.load(), Self.Time.stamp());
  } else {
    Budget.spend(ClockingBudget::PreciseCostNs);
  }
  expectStretch(Self, /*IsClockedCall=*/true);
}

void reconsiderClock(Thread &Self, Window &Current) {
  TheTickSource.OnActivity();
  // Counts cut no stretch that a row could have, so they are worth no reads.
  if (TheSettings.Clock == ClockChoice::Auto &&
      !Current.Context.load()->IsPathUnknown &&
      Self.Time.drawReads(Clock::now(), max<uint64_t>(TheReadCost.of(1), 1)))
    return;
  Self.Time.grantReads(ThreadClock::TrialReads);
  if (TheSettings.Clock == ClockChoice::Precise || !Self.Link.isShared() ||
      !TheTickSource.MayTick(Self))
    return;

  const SignalsBlocked Blocked;
  if (Self.Time.stamp().mode() != ThreadClock::Precise)
    return;
  // It stays parked until the probe enters its target, so a look meanwhile
  // counts for the runtime.
  Self.Place.park(Current);
  Locals.Latch.store(openLatchFor(Current));
  Self.Time.startTicking();
  if (TheTickSource.Enlist(Self))
    noteStart(Self, *Current.Context.load());
  else
    becomePrecise(Self, Current);
}

} // namespace dwell
