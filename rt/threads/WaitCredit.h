// Decides how much of a thread's waiting may pay for the clock.
//
// A server under load waits often and briefly, and any cost lowers its
// throughput. So its budgets rest on its CPU time. Only a thread that hardly
// runs has *spare* time, which counts in full. Readings are arguments, so that
// tests can choose them.

#ifndef DWELL_RT_THREADS_WAITCREDIT_H
#define DWELL_RT_THREADS_WAITCREDIT_H

#include "rt/support/Atomic.h"

namespace dwell {

/// The thread and the ticker both change it. A lost update only credits one
/// wait twice.
class WaitCredit {
public:
  /// Running keeps a thread busy for this many times as long, by the wall
  /// clock.
  static constexpr uint64_t BusyPerCpu = 20;
  /// It is busy for no longer than this after it has last run.
  static constexpr uint64_t LongestBusyNs = 30'000'000;
  /// A busy thread's waits count for one part in this many of its CPU time.
  static constexpr uint64_t CpuPerCredit = 20;

  /// The first \p ReserveNs of busy waits count whatever the CPU time.
  void start(uint64_t WallNs, uint64_t CpuNs, uint64_t ReserveNs) {
    BusyUntilNs.store(WallNs);
    SeenCpuNs.store(CpuNs);
    LeftNs.store(ReserveNs);
  }

  /// Returns the spare part of a wait of \p Ns that has lasted until the given
  /// reading of the thread's clocks.
  uint64_t takeSpare(uint64_t Ns, uint64_t WallNs, uint64_t CpuNs) {
    const uint64_t Seen = SeenCpuNs.load(), RanNs = since(Seen, CpuNs);
    const uint64_t Until = min(BusyUntilNs.load() + BusyPerCpu * RanNs,
                               since(Ns, WallNs) + LongestBusyNs);
    SeenCpuNs.store(Seen + RanNs);
    LeftNs.store(LeftNs.load() + RanNs / CpuPerCredit);
    BusyUntilNs.store(max(Until, WallNs));
    return min(Ns, since(Until, WallNs));
  }

  /// Returns what counts of \p Ns that were not spare.
  uint64_t takeBusy(uint64_t Ns) {
    const uint64_t Left = LeftNs.load(), Credit = min(Ns, Left);
    LeftNs.store(Left - Credit);
    return Credit;
  }

private:
  Atomic<uint64_t> BusyUntilNs, SeenCpuNs;
  /// How much more of the busy waits may count.
  Atomic<uint64_t> LeftNs;
};

} // namespace dwell

#endif
