// Chooses the gap between ticks from what the helper has cost so far.
//
// A tick takes a few microseconds on a real machine and twenty in a virtual
// one. The helper earns CPU time as time goes by and starts with some, so a
// short run and a burst of work get ticks at the full rate. Waits that fall
// between ticks take many to tell from work, so they have an allowance of their
// own, once in a process's life. The story of one timed call needs the full
// rate whenever that call comes.

#ifndef DWELL_RT_SAMPLING_TICKPACE_H
#define DWELL_RT_SAMPLING_TICKPACE_H

#include "rt/support/Kernel.h"

namespace dwell {

/// Zeroed memory is a pace that has spent nothing. Times are arguments, so that
/// tests can choose them.
class TickPace {
public:
  static constexpr uint64_t ShortestNs = Millisecond,
                            LongestNs = 10 * Millisecond;
  /// The helper may use one part in this many of a core.
  static constexpr uint64_t CoreParts = 300;
  static constexpr uint64_t AllowanceNs = 2 * Millisecond;
  static constexpr uint64_t TicksForWaits = 3000;

  uint64_t periodNs() const { return max(PeriodNs, ShortestNs); }

  /// Notes that a thread has both run and blocked between two recent ticks.
  void noteBriefWaits() { HasSeenWaits = true; }

  /// Notes that a thread which has timed calls has had a recent tick.
  void noteTimedCalls() { HasSeenTimedCalls = true; }

  /// Notes that \p Ticks ticks took \p CpuNs in a span of \p WallNs.
  void spend(uint64_t Ticks, uint64_t CpuNs, uint64_t WallNs) {
    const bool IsForWaits = HasSeenWaits && SpentOnWaits < TicksForWaits;
    const bool IsFree = IsForWaits || HasSeenTimedCalls;
    HasSeenWaits = HasSeenTimedCalls = false;
    if (IsFree) {
      SpentOnWaits += IsForWaits ? Ticks : 0;
      PeriodNs = ShortestNs;
      return;
    }
    SpentNs = min(since(WallNs / CoreParts, SpentNs + CpuNs), 2 * AllowanceNs);
    PeriodNs = SpentNs < AllowanceNs
                   ? ShortestNs
                   : min(CpuNs * CoreParts / Ticks, LongestNs);
  }

private:
  /// The CPU time that is used and not yet earned.
  uint64_t SpentNs;
  uint64_t PeriodNs;
  uint64_t SpentOnWaits;
  bool HasSeenWaits, HasSeenTimedCalls;
};

} // namespace dwell

#endif
