// Decides whether the calls to an external in one context are *clocked*: that
// is, read the clock although their thread ticks. The first few are. After that
// the clock may cost 5% of the time that they are seen to block, so blocking
// calls stay clocked and quick ones take the fast path. threads/WaitCredit.h
// decides how much of a wait counts.

#ifndef DWELL_RT_TREE_CLOCKINGBUDGET_H
#define DWELL_RT_TREE_CLOCKINGBUDGET_H

#include "rt/support/Atomic.h"

namespace dwell {

/// The thread and the ticker both change it. A lost update only shifts the
/// budget a little.
class ClockingBudget {
public:
  /// What it costs to clock one call, from a ticking and from a precise thread.
  /// The first is about seven system calls, on a virtual machine.
  static constexpr int32_t TickingCostNs = 4000, PreciseCostNs = 300;

  /// Each nanosecond of cost is paid for by this many of waiting.
  static constexpr uint64_t WaitPerCost = 20;

  bool allowsClocking() const { return SpentNs.load() < AllowanceNs; }

  void spend(int32_t Ns) { SpentNs.store(SpentNs.load() + Ns); }

  /// More waiting than this would earn nothing.
  uint64_t wantedWaitNs() const {
    return static_cast<uint64_t>(SpentNs.load() + MaxSavedNs) * WaitPerCost;
  }

  void earn(uint64_t WaitedNs) {
    const auto Earned =
        static_cast<int32_t>(min<uint64_t>(WaitedNs / WaitPerCost, MaxSavedNs));
    SpentNs.store(max(SpentNs.load() - Earned, -MaxSavedNs));
  }

private:
  static constexpr int32_t AllowanceNs = 8 * TickingCostNs,
                           MaxSavedNs = 128 * TickingCostNs;

  Atomic<int32_t> SpentNs;
};

} // namespace dwell

#endif
