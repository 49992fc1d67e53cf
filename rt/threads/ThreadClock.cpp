#include "rt/threads/ThreadClock.h"

#include "rt/support/Trie.h"
#include "rt/threads/Offsets.h"

namespace dwell {
namespace {

/// A thread that keeps suspending its ticks may never be recalled, so each
/// first tick makes up for some of the advance. That is a small part, which
/// moves little time between rows, and all that exceeds two periods, which
/// keeps the total true.
int64_t correctionFor(int64_t Advance, int64_t Period) {
  const int64_t Tolerated = clamp(Advance, -2 * Period, 2 * Period);
  return Tolerated / 16 + (Advance - Tolerated);
}

int64_t signedSince(uint64_t Start, uint64_t End) {
  return static_cast<int64_t>(since(Start, End));
}

} // namespace

void ThreadClock::start(uint64_t Now, uint32_t Reads) {
  static_assert(offsetof(ThreadClock, Accounted) == THREAD_STAMP &&
                offsetof(ThreadClock, ReadsOnHand) == THREAD_READS &&
                offsetof(ThreadClock, LongStretch) == THREAD_LONG_STRETCH &&
                offsetof(ThreadClock, NextLook) == THREAD_NEXT_LOOK &&
                offsetof(ThreadClock, ScaledReadCost) == THREAD_READ_COST);
  NextLook = NoLooks;
  ScaledReadCost = TheReadCost.ScaledCycles;
  Accounted.store(Stamp::of(Now, Precise).Bits);
  grantReads(min(Reads, TrialReads));
  Reserve = Reads - ReadsOnHand;
  DrawnAt = Now;
  Advance.store(0);
  Repaid = 0;
}

bool ThreadClock::drawReads(uint64_t Now, uint64_t CyclesPerRead) {
  const uint64_t Earned = since(DrawnAt, Now) / (OverheadParts * CyclesPerRead);
  DrawnAt = Now;
  Reserve = static_cast<uint32_t>(min<uint64_t>(Reserve + Earned, MaxReserve));
  if (Reserve < TrialReads / 4)
    return false;
  grantReads(min(Reserve, TrialReads));
  Reserve -= ReadsOnHand;
  return true;
}

void ThreadClock::reviseReadCost(ReadCost AtStart) {
  // The start is read first and the end last, so a signal handler's probes can
  // only make the reads seem slower.
  const uint64_t Start = GrantedAt.load();
  const int32_t Reads = Granted - ReadsOnHand;
  if (Reads >= int32_t{TrialReads / 4})
    ScaledReadCost = min(AtStart.ScaledCycles, since(Start, stamp().time()) *
                                                   ReadCost::Scale / Reads);
}

uint32_t ThreadClock::takeLooks(Stamp Seen, uint64_t Now, uint64_t Gap) {
  auto RandomPart = [Gap](uint64_t Seed) { return mixHash(Seed, Gap) % Gap; };
  uint64_t Next = Stamp{NextLook}.time();
  // A look that fell in a long stretch, or among ticks, is not this stretch's.
  if (Next < Seen.time())
    Next = Seen.time() + RandomPart(Seen.time());
  uint32_t Count = 0;
  for (; Next <= Now; ++Count)
    Next += Gap / 2 + RandomPart(Next) + 1;
  NextLook = Stamp::of(Next, Precise).Bits;
  return Count;
}

void ThreadClock::startTicking() {
  JustStarted.store(true);
  Accounted.store(Stamp::of(stamp().time(), Ticking).Bits);
}

uint64_t ThreadClock::stopTicking(Row &Current, uint64_t Now) {
  const Stamp Seen = {Accounted.exchange(Stamp::of(Now, Precise).Bits)};
  Current.Columns[PreciseCycles].add(since(Seen.time(), Now));
  // Only the time since the last tick adds to the budget. Otherwise a thread
  // whose calls stay dense would spend its whole allowance on failed trials.
  DrawnAt = Seen.time();
  return since(Seen.time(), Now);
}

void ThreadClock::suspendTicking(uint64_t Now, uint64_t ShortWait) {
  const Stamp Seen = {Accounted.exchange(Stamp::of(Now, Precise).Bits)};
  Advance.fetchAdd(-signedSince(Seen.time(), Now));
  // Reads that a short wait earned would only slow the next burst of calls. But
  // a thread that mostly waits is seldom recalled, so it gets its trials here.
  const bool IsTrial = ++Suspensions % TicksPerTrial == 0;
  DrawnAt = IsTrial ? Now : Now + ShortWait;
  grantReads(IsTrial ? TrialReads : 1);
}

ThreadClock::Verdict ThreadClock::tick(Row &Current, const Tick &When,
                                       bool IsIdle, uint64_t &Given) {
  Given = 0;
  const Stamp Seen = stamp();
  if (Seen.mode() != Ticking)
    return Verdict::Drop;
  if (When.Now <= Seen.time() && JustStarted.load())
    return Verdict::GoOn;
  if (!Accounted.replace(Seen.Bits,
                         Stamp::of(When.Now, IsIdle ? Idle : Ticking).Bits))
    return Verdict::GoOn;

  const auto Period = static_cast<int64_t>(When.Period);
  int64_t Weight = signedSince(Seen.time(), When.Now);
  if (JustStarted.exchange(false)) {
    // Ticking starts during a burst of calls, and a short burst is often over
    // before the first tick. So the first tick counts as a whole gap between
    // ticks, which makes up for the bursts that no tick hit.
    int64_t Extra = min(signedSince(When.Previous, Seen.time()), Period * 2) -
                    correctionFor(Advance.load(), Period);
    // Straight after a recall the same burst goes on, so the tick before the
    // recall should not have been shortened.
    if (since(RepaidAt, Seen.time()) < When.Period / 2)
      Extra += Repaid;
    Repaid = 0;
    Extra = max(Extra, -Weight);
    Weight += Extra;
    Advance.fetchAdd(Extra);
    TicksSoFar = 0;
    LastRow = nullptr;
  }
  ++TicksSoFar;
  TicksInLastRow = LastRow == &Current ? TicksInLastRow + 1 : 1;
  LastRow = &Current;
  const bool IsDue =
      TicksInLastRow >= TicksInOneRow || TicksSoFar >= TicksPerTrial;
  if (IsDue) {
    const int64_t Part = clamp(Advance.load(), -Period, Weight);
    Advance.fetchAdd(-Part);
    Weight -= Part;
    Repaid += Part;
    RepaidAt = When.Now;
  }
  Given = Weight;
  Current.Columns[SampledCycles].fetchAdd(Given);
  Current.Columns[Ticks].fetchAdd(1);
  return IsIdle ? Verdict::Drop : IsDue ? Verdict::Recall : Verdict::GoOn;
}

} // namespace dwell
