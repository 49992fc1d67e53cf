// Decides when the helper writes a checkpoint.

#ifndef DWELL_RT_SAMPLING_CHECKPOINTPACE_H
#define DWELL_RT_SAMPLING_CHECKPOINTPACE_H

#include "rt/support/Atomic.h"

namespace dwell {

/// Times are arguments, so that tests can choose them.
class CheckpointPace {
public:
  /// Checkpoints take one part in this many of a core, at most.
  static constexpr uint64_t CoreParts = 125;
  /// A smaller dump is written at every interval, since its times still grow.
  static constexpr uint64_t LargeBytes = 64 << 10;

  struct Written {
    uint64_t CpuNs, Bytes;
  };

  /// Forgets all earlier checkpoints. An interval of 0 means that none is due.
  void start(uint64_t NowNs, uint64_t Interval) {
    IntervalNs = GapNs = Interval;
    IdleGapNs = 0;
    postpone(NowNs);
  }

  /// Puts the next one a whole gap away. Any thread may call it.
  void postpone(uint64_t NowNs) { DueNs.store(NowNs + GapNs); }

  /// It is 0 when one is due.
  uint64_t untilDue(uint64_t NowNs) const {
    return IntervalNs ? since(NowNs, DueNs.load()) : UINT64_MAX;
  }

  /// Whether one that is due can be left out. \p Counts stands for all counts.
  /// They are compared at each gap, so the first checkpoint after an idle spell
  /// comes as soon as any other.
  bool maySkip(uint64_t NowNs, uint64_t Counts) const {
    return Counts == LastCounts && NowNs - LastNs < IdleGapNs;
  }

  void noteWritten(uint64_t NowNs, uint64_t Counts, Written Last) {
    GapNs = max(IntervalNs, Last.CpuNs * CoreParts);
    const uint64_t WaitedNs =
        IdleGapNs && Counts == LastCounts ? NowNs - LastNs : GapNs;
    IdleGapNs = Last.Bytes < LargeBytes ? 0 : 4 * WaitedNs;
    LastNs = NowNs;
    LastCounts = Counts;
    postpone(NowNs);
  }

private:
  Atomic<uint64_t> DueNs;
  uint64_t IntervalNs, GapNs;
  /// How long after the last one the next comes if no count changes.
  uint64_t IdleGapNs;
  uint64_t LastNs, LastCounts;
};

} // namespace dwell

#endif
