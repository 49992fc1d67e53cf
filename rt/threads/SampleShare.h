// Lets a ticking thread's samples give out a share of its CPU time.
//
// Ticks and samples are independent looks at the thread, so together they
// divide its time better than either. Each tick holds back the share, and each
// sample gives it out. Ticks also even out the balance, which keeps the total
// true.

#ifndef DWELL_RT_THREADS_SAMPLESHARE_H
#define DWELL_RT_THREADS_SAMPLESHARE_H

#include "rt/support/Atomic.h"

namespace dwell {

/// Zeroed memory leaves all the time to ticks. Times are in any one unit.
class SampleShare {
public:
  /// For the ticker. Returns how much to take off a tick that found \p Cpu of
  /// CPU time, which may be negative. \p Period is the gap between ticks, or 0
  /// if samples are to have no share.
  int64_t holdBack(uint64_t Cpu, uint64_t Period) {
    const uint64_t Gap = LastSample.load();
    Share.store(Gap ? Period * Whole / (Period + Gap) : 0);
    const auto Most = static_cast<int64_t>(Cpu);
    const int64_t Part = clamp(
        static_cast<int64_t>(Cpu * Share.load() / Whole) - Balance.load() / 8,
        -Most, Most);
    Balance.fetchAdd(Part);
    return Part;
  }

  /// For the thread. Returns how much a sample that stands for \p Cpu gives
  /// out.
  uint64_t giveOut(uint64_t Cpu) {
    LastSample.store(Cpu);
    const uint64_t Part = Cpu * Share.load() / Whole;
    Balance.fetchAdd(-static_cast<int64_t>(Part));
    return Part;
  }

  void clear() {
    LastSample.store(0);
    Share.store(0);
    Balance.store(0);
  }

private:
  static constexpr uint64_t Whole = 256;

  Atomic<uint64_t> LastSample, Share;
  /// What was held back less what was given out.
  Atomic<int64_t> Balance;
};

} // namespace dwell

#endif
