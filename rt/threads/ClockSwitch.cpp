#include "rt/threads/ClockSwitch.h"

#include "rt/base/Settings.h"
#include "rt/threads/OwnWindow.h"

namespace dwell {
namespace {

/// Asking whether the thread has waited takes a system call or two, so only a
/// long stretch ends with that. A timed call has a budget, and may block for
/// less.
constexpr uint64_t LongStretchNs = 20'000, LongCallNs = 2000;
uint64_t LongStretchCycles = UINT64_MAX >> 2, LongCallCycles = UINT64_MAX >> 2;

/// A system call costs about as much as this many reads of the clock.
constexpr uint32_t ReadsPerSystemCall = 48;

/// About as long as a ticking thread stays in one row before it is recalled.
constexpr uint64_t ShortWaitNs = 5 * Millisecond;

void addOwnLook(Thread &Self, const Part &Look, uint64_t Now) {
  Self.Open.addLook(Look, Now);
  if (Self.Open.hasManyLooks())
    if (const OpenCalls::Turn Own(Self.Open); Own)
      Self.Open.gather(TheStopwatch.epoch());
}

/// Returns the wait in a stretch of \p Ns. The reading may end the thread's
/// time slice. That wait is not the stretch's, which is why the stretch is
/// closed first.
uint64_t findWait(Thread &Self, uint64_t Ns) {
  if (!Self.Waits.hasJustWaited()) {
    Self.Time.spendReads(ReadsPerSystemCall);
    if (!Self.Waits.isReadingDue(Clock::monotonicNs(), countSwitches()))
      return 0;
  }
  Self.Time.spendReads(ReadsPerSystemCall);
  return Self.Waits.endStretch(WaitMeter::Reading::of(Self.Life.Id), Ns);
}

/// For a long stretch of \p Cycles that \p Current has just been given.
/// \p IsExact says that the thread spent all of it there.
void noteLongStretch(Thread &Self, Row &Current, uint64_t Cycles, uint64_t Now,
                     bool IsExact = true) {
  const uint64_t Ns = Clock::toNs(Cycles, Now), WaitedNs = findWait(Self, Ns);
  addWait(Current, WaitedNs);
  addOwnLook(Self, {&Current, Ns, WaitedNs, IsExact}, Now);
}

} // namespace

void setUpLongStretches() {
  LongStretchCycles = Clock::toCycles(LongStretchNs, Clock::now());
  LongCallCycles = Clock::toCycles(LongCallNs, Clock::now());
}

bool beginPrecise(Thread &Self, uint32_t PreciseReads) {
  Window *Root = Self.Windows.entryOf(Self.Measured.Tree.root());
  if (!Root)
    return false;
  Self.Shared.clear();
  Self.Time.start(Clock::now(), PreciseReads);
  Self.Time.setLongStretch(LongStretchCycles);
  Locals.Gate.store(gate::Closed);
  Self.Place.park(*Root);
  return true;
}

void stopTicking(Thread &Self, Window &Current) {
  if (Self.Time.stamp().mode() == ThreadClock::Precise)
    return;
  const SignalsBlocked Blocked;
  if (Self.Time.stamp().mode() == ThreadClock::Precise)
    return;
  Locals.Gate.store(gate::Closed);
  Self.Place.park(Current);
  Row &Context = *Current.Context.load();
  const uint64_t Now = Clock::now();
  const bool WasIdle = Self.Time.stamp().mode() == ThreadClock::Idle;
  if (const uint64_t Cycles = Self.Time.stopTicking(Context, Now);
      Cycles >= LongStretchCycles)
    noteLongStretch(Self, Context, Cycles, Now, WasIdle);
  Self.Time.grantReads(ThreadClock::TrialReads);
}

void becomePrecise(Thread &Self) { stopTicking(Self, currentWindow(Self)); }

bool chargeLongStretch(Thread &Self, Row &Current, ThreadClock::Stamp Seen) {
  const uint64_t Now = Clock::now();
  // A signal handler's probes may have ended the stretch already.
  const bool IsOwn = Self.Time.stamp().Bits == Seen.Bits;
  bool HasReads = Self.Time.charge(Current, Seen, Now);
  Self.Time.setLongStretch(LongStretchCycles);
  if (IsOwn)
    noteLongStretch(Self, Current, since(Seen.time(), Now), Now);
  TheTickSource.OnActivity();
  const ThreadClock::Stamp Closed =
      ThreadClock::Stamp::of(Now, ThreadClock::Precise);
  if (Self.Time.stamp().Bits != Closed.Bits)
    return HasReads;
  // The reading's own time must not go to the next stretch, which may be far
  // shorter. A program can time an external only from outside, with its probes,
  // so a wait that the reading brought on counts as part of the call.
  if (const uint64_t After = Clock::now(); !Self.Time.isLong(Closed, After)) {
    Self.Time.chargeProbe(Current, Closed, After);
  } else if (Current.isTimedCall()) {
    HasReads = Self.Time.charge(Current, Closed, After);
    noteLongStretch(Self, Current, since(Now, After), After);
  }
  return HasReads;
}

void lookAtShortStretch(Thread &Self, const Row &Current,
                        ThreadClock::Stamp Seen, uint64_t Now) {
  const uint32_t Looks =
      Self.Time.takeLooks(Seen, Now, max<uint64_t>(LongStretchCycles / 2, 1));
  addOwnLook(Self, {&Current, Looks * LongStretchNs / 2, 0, false}, Now);
}

void timeCall(Thread &Self, Window &Callee) {
  TimingBudget &Budget = Callee.Context.load()->Budget;
  TheTickSource.BeforeWait();
  Self.Time.setLongStretch(LongCallCycles);
  if (!Self.Time.isTicking())
    return Budget.spend(TimingBudget::PreciseCostNs);
  Budget.spend(TimingBudget::TickingCostNs);
  const uint64_t Now = Clock::now();
  const SignalsBlocked Blocked;
  if (Self.Time.stamp().mode() == ThreadClock::Precise)
    return;
  Locals.Gate.store(gate::Closed);
  // In this order no tick can find the thread in the call.
  Self.Time.suspendTicking(max(Now, Self.Time.stamp().time()),
                           Clock::toCycles(ShortWaitNs, Now));
  Self.Place.park(Callee);
}

void reconsiderClock(Thread &Self, Window &Current) {
  Self.Time.reviseReadCost(TheReadCost);
  TheTickSource.OnActivity();
  if (TheSettings.Clock == ClockChoice::Auto &&
      Self.Time.drawReads(Clock::now(), max<uint64_t>(TheReadCost.of(1), 1)))
    return;
  Self.Time.grantReads(ThreadClock::TrialReads);
  if (TheSettings.Clock == ClockChoice::Precise || !Self.Link.isShared() ||
      !TheTickSource.MayTick(Self))
    return;

  const SignalsBlocked Blocked;
  if (Self.Time.stamp().mode() != ThreadClock::Precise)
    return;
  // It stays parked until the probe enters its target, so that the ticker can
  // tell that the stretch in Current has ended.
  Self.Place.park(Current);
  Locals.Gate.store(openGateFor(Current));
  Self.Time.startTicking();
  if (!TheTickSource.Enlist(Self))
    stopTicking(Self, Current);
}

} // namespace dwell
