// Lets a ticking thread's samples give out a share of its CPU time.
//
// Ticks and samples are separate looks at the thread, so together they divide
// its time better than either. Each tick holds back the share, and each sample
// gives it out. Ticks also even out the balance, which keeps the total true.
//
// Ticks come at random times, but a program can fall into step with the timer
// interrupt that brings samples. So each kind of look counts by how often it
// has lately found another row than the time before, and the share fades as the
// ticks grow numerous enough alone.

#ifndef DWELL_RT_THREADS_SAMPLESHARE_H
#define DWELL_RT_THREADS_SAMPLESHARE_H

#include "rt/support/Atomic.h"

namespace dwell {

struct Row;

/// Zeroed memory leaves all the time to ticks. Times are in any one unit.
class SampleShare {
public:
  /// For the ticker. Returns how much to take off a tick that found \p Cpu of
  /// CPU time in \p Current, which may be negative.
  int64_t holdBack(uint64_t Cpu, const Row *Current, bool MayShare) {
    const auto Most = static_cast<int64_t>(Cpu);
    const int64_t Part = clamp(
        static_cast<int64_t>(Cpu * Share.load() / Whole) - Balance.load() / 8,
        -Most, Most);
    Balance.fetchAdd(Part);

    BySamples = decayed(BySamples) + Whole * NewChanges.exchange(0);
    ByTicks = decayed(ByTicks) + (Current != TickedRow ? Whole : 0);
    TickedRow = Current;
    Ticks += MayShare;
    Share.store(MayShare ? Whole * BySamples / (BySamples + ByTicks + Whole) *
                               HalfLife / (HalfLife + Ticks)
                         : 0);
    return Part;
  }

  /// For the thread. Returns how much a sample that stands for \p Cpu gives
  /// to \p Current.
  uint64_t giveOut(uint64_t Cpu, const Row *Current) {
    NewChanges.fetchAdd(Current != SampledRow);
    SampledRow = Current;
    const uint64_t Part = Cpu * Share.load() / Whole;
    Balance.fetchAdd(-static_cast<int64_t>(Part));
    return Part;
  }

  void clear() {
    Share.store(0);
    Balance.store(0);
    BySamples = ByTicks = Ticks = 0;
  }

private:
  static constexpr uint64_t Whole = 256;
  /// The share has fallen to half after this many ticks.
  static constexpr uint64_t HalfLife = 2000;

  static uint64_t decayed(uint64_t Changes) { return Changes * 31 / 32; }

  Atomic<uint64_t> Share, NewChanges;
  /// What was held back less what was given out.
  Atomic<int64_t> Balance;
  const Row *SampledRow, *TickedRow;
  /// The recent changes of row that each kind of look found, times Whole.
  uint64_t BySamples, ByTicks;
  uint64_t Ticks;
};

} // namespace dwell

#endif
