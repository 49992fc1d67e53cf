#include "rt/threads/ThreadClock.h"

#include "rt/support/Trie.h"
#include "rt/threads/Offsets.h"

namespace dwell {

void ThreadClock::start(uint64_t Now, uint32_t Reads) {
  static_assert(offsetof(ThreadClock, Accounted) == THREAD_STAMP &&
                offsetof(ThreadClock, ReadsOnHand) == THREAD_READS &&
                offsetof(ThreadClock, LongStretch) == THREAD_LONG_STRETCH &&
                offsetof(ThreadClock, NextLook) == THREAD_NEXT_LOOK);
  NextLook = NoLooks;
  Accounted.store(Stamp::of(Now, Precise).Bits);
  grantReads(min(Reads, TrialReads));
  Reserve = Reads - ReadsOnHand;
  DrawnAt = Now;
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

ThreadClock::Stamp ThreadClock::becomePrecise(uint64_t Now) {
  const Stamp Seen = {Accounted.exchange(Stamp::of(Now, Precise).Bits)};
  // Time spent ticking adds nothing to the budget. Otherwise a thread whose
  // calls stay dense would spend its whole allowance on failed trials.
  DrawnAt = Seen.mode() == Ticking ? Now : Seen.time();
  return Seen;
}

void ThreadClock::grantReadsForCall(uint64_t Now, uint64_t ShortWait) {
  // A short wait adds nothing to the budget either. Otherwise the dense calls
  // after it would read the clock, which slows them.
  const bool IsTrial = ++ClockedCalls % CallsPerTrial == 0;
  DrawnAt = IsTrial ? Now : Now + ShortWait;
  grantReads(IsTrial ? TrialReads : 1);
}

} // namespace dwell
