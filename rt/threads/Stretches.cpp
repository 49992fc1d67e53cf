#include "rt/threads/Stretches.h"

#include "rt/abi/Proportion.h"

namespace dwell {
namespace {

/// Asking whether the thread has waited takes a system call or two, so only a
/// long stretch ends with that. A clocked call has a budget, and may block for
/// less.
constexpr uint64_t LongStretchNs = 20'000, LongCallNs = 2000;
uint64_t LongStretchCycles = UINT64_MAX >> 2, LongCallCycles = UINT64_MAX >> 2;

/// A system call costs about as much as this many reads of the clock.
constexpr uint32_t ReadsPerSystemCall = 48;
/// A short run has too few ticks to divide its waits well, so a thread begins
/// with one clocked call in hand for this many reads.
constexpr uint32_t ReadsPerCallInHand = 25;

void addToStories(Thread &Self, const RowTime &Look, uint64_t Now) {
  Self.Open.addLook(forStories(Look), Now);
  if (Self.Open.hasManyLooks())
    if (const OpenCalls::Turn Own(Self.Open); Own)
      Self.Open.gather(TheStopwatch.epoch());
}

/// Returns the wait in a stretch of \p Ns. The reading may end the thread's
/// time slice. That wait is not the stretch's, which is why the stretch is
/// closed first.
Wait findWait(Thread &Self, const Row &Owner, uint64_t Ns) {
  Self.Time.spendReads(ReadsPerSystemCall);
  if (Owner.HasJustBlocked)
    return Self.Waits.endBlockingCall(WaitMeter::Reading::of(Self.Life.Id), Ns);
  const Switches SoFar = ownSwitches();
  if (!Self.Waits.isReadingDue(Clock::monotonicNs(), SoFar))
    return {};
  Self.Time.spendReads(ReadsPerSystemCall);
  return Self.Waits.endStretch(WaitMeter::Reading::of(Self.Life.Id), SoFar, Ns);
}

void addWait(Thread &Owner, Row &Waiter, const Wait &Found) {
  if (!Found.Ns)
    return;
  Waiter.Columns[WaitNs].fetchAdd(Found.Ns);
  if (TheStopwatch.isPaused())
    return;
  LookTable &Looks = Owner.Measured.Looks;
  Looks.add(Waiter, RowLooks::SureNoCoreNs, Found.sureNoCoreNs());
  Looks.add(Waiter, RowLooks::LikelyNoCoreNs, Found.likelyNoCoreNs());
  Looks.add(Waiter, RowLooks::Wakes, Found.Causes.Blocks);
}

/// Adds what a wait in a stretch of \p Cycles earns to the budgets of reads and
/// of clocked calls.
void creditWait(Thread &Self, Row &Waiter, const Wait &Found, uint64_t Cycles,
                uint64_t Ns) {
  const auto [WallNs, CpuNs] = Self.Waits.lastReading();
  const uint64_t SpareNs = Self.Credit.takeSpare(Found.Ns, WallNs, CpuNs);
  Self.Time.earnNothingFor(partOf(Cycles, Found.Ns - SpareNs, Ns));
  if (Found.Causes.Blocks)
    noteWaiter(Self, Waiter, Found.Ns, SpareNs);
}

/// For a long stretch of \p Cycles that \p Owner has just been given.
void noteLongStretch(Thread &Self, Row &Owner, uint64_t Cycles, uint64_t Now) {
  const uint64_t Ns = Clock::toNs(Cycles, Now);
  const Wait Found = findWait(Self, Owner, Ns);
  if (const Site *Where = Owner.Callee.load(); Where && Where->isExternal())
    Owner.HasJustBlocked = Found.Causes.Blocks;
  addWait(Self, Owner, Found);
  // On an unknown path, the function that waited may have returned by now.
  const Site *Waiter = functionOf(Owner);
  const Row *Path = Found.Causes.Blocks && Waiter && !isUnknownPath(Waiter)
                        ? sampleWait(Self, Owner, SampleKind::Blocked, Found.Ns)
                        : nullptr;
  // Budgets and stories have the unclocked time from its ticks.
  if (&Owner != &Self.Measured.Tree.unclocked()) {
    if (Found.Ns)
      creditWait(Self, Owner, Found, Cycles, Ns);
    addToStories(Self, {Path ? Path : &Owner, Ns, Found.Ns, true}, Now);
  }
  if (Path)
    chargeRuntime(Self);
}

} // namespace

void setUpLongStretches() {
  LongStretchCycles = Clock::toCycles(LongStretchNs, Clock::now());
  LongCallCycles = Clock::toCycles(LongCallNs, Clock::now());
}

void expectStretch(Thread &Self, bool IsClockedCall) {
  Self.Time.setLongStretch(IsClockedCall ? LongCallCycles : LongStretchCycles);
}

Row &rowFor(Thread &Owner, ThreadClock::Mode How, Row &Current) {
  CallTree &Tree = Owner.Measured.Tree;
  if (How == ThreadClock::Ticking)
    return Tree.unclocked();
  return How == ThreadClock::Aside ? Tree.runtime() : Current;
}

void startWaits(Thread &Self, const WaitMeter::Reading &Now,
                uint32_t PreciseReads) {
  Self.Waits.start(Now);
  Self.Credit.start(Now.WallNs, Now.CpuNs,
                    PreciseReads / ReadsPerCallInHand *
                        ClockingBudget::WaitPerCost *
                        ClockingBudget::TickingCostNs);
}

void noteWaiter(Thread &Owner, Row &Waiter, uint64_t Ns, uint64_t SpareNs) {
  if (const Site *Where = Waiter.Callee.load();
      !Where || Where->Kind != SiteKind::ExternalCall)
    return;
  Waiter.Budget.earn(SpareNs);
  Waiter.Budget.earn(
      Owner.Credit.takeBusy(min(Ns - SpareNs, Waiter.Budget.wantedWaitNs())));
  if (Waiter.isClockedCall())
    WindowTable::closeSlots(Waiter);
}

void giveStretch(Thread &Self, Row &Owner, ThreadClock::Stamp Seen,
                 uint64_t Now) {
  const uint64_t Cycles = since(Seen.time(), Now);
  Owner.Columns[SelfCycles].fetchAdd(Cycles);
  if (Cycles >= LongStretchCycles)
    noteLongStretch(Self, Owner, Cycles, Now);
}

void chargeRuntime(Thread &Self) {
  const ThreadClock::Stamp Seen = Self.Time.stamp();
  if (Seen.mode() != ThreadClock::Precise)
    return;
  if (const uint64_t Now = Clock::now();
      Self.Time.claim(Seen, Now, ThreadClock::Precise))
    giveStretch(Self, Self.Measured.Tree.runtime(), Seen, Now);
}

bool chargeLongStretch(Thread &Self, Row &Current, ThreadClock::Stamp Seen,
                       uint64_t Now) {
  // A signal handler's probes may have ended the stretch already.
  const bool IsOwn = Self.Time.stamp().Bits == Seen.Bits;
  const bool HasReads = Self.Time.charge(Current, Seen, Now);
  expectStretch(Self, /*IsClockedCall=*/false);
  if (IsOwn)
    noteLongStretch(Self, Current, since(Seen.time(), Now), Now);
  return HasReads;
}

void chargeReading(Thread &Self, Row &Current, ThreadClock::Stamp Seen) {
  if (Seen.mode() != ThreadClock::Precise)
    return;
  const uint64_t Now = Clock::now();
  if (!Self.Time.isLong(Seen, Now))
    return Self.Time.chargeProbe(Current, Seen, Now);
  // The reading has ended a used-up time slice. That wait would have come soon
  // anyway, so it stays the program's. A program can time an external only from
  // outside its probes, so there it is part of the call.
  if (Current.isClockedCall() &&
      Self.Time.claim(Seen, Now, ThreadClock::Precise))
    giveStretch(Self, Current, Seen, Now);
}

void lookAtShortStretch(Thread &Self, const Row &Current,
                        ThreadClock::Stamp Seen, uint64_t Now) {
  const uint32_t Looks =
      Self.Time.takeLooks(Seen, Now, max<uint64_t>(LongStretchCycles / 2, 1));
  addToStories(Self, {&Current, Looks * LongStretchNs / 2, 0, false}, Now);
}

void makeIdle(Thread &Target, ThreadClock::Stamp Seen, Switches SoFar,
              Switches Ongoing) {
  const WaitMeter::Reading Read = WaitMeter::Reading::of(Target.Life.Id);
  const uint64_t Now = Clock::now(), Cycles = since(Seen.time(), Now);
  if (!Target.Time.claim(Seen, Now, ThreadClock::Idle))
    return;
  Row &Unclocked = Target.Measured.Tree.unclocked();
  Unclocked.Columns[SelfCycles].fetchAdd(Cycles);
  addWait(
      Target, Unclocked,
      Target.Waits.endStretch(Read, SoFar, Clock::toNs(Cycles, Now), Ongoing));
}

} // namespace dwell
