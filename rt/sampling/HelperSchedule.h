// When each of the helper's jobs is next due.

#ifndef DWELL_RT_SAMPLING_HELPERSCHEDULE_H
#define DWELL_RT_SAMPLING_HELPERSCHEDULE_H

#include "rt/support/Kernel.h"

namespace dwell {

/// Only the helper calls it. Times are arguments, so that tests can choose
/// them.
class HelperSchedule {
public:
  enum Job : uint8_t {
    /// A look at the program's rights, which says whether the helper must end.
    Check,
    /// A request from outside that is yet to be served.
    Request,
    Chores,
    Checkpoint,
    Tick,
    NumJobs
  };

  static constexpr uint64_t Never = UINT64_MAX;
  /// With these gaps between checks, the helper keeps no right for a whole
  /// second after the program gave it up.
  static constexpr uint64_t ShortestCheckGapNs = 20 * Millisecond,
                            LongestCheckGapNs = 750 * Millisecond;

  explicit HelperSchedule(uint64_t NowNs) : StartedNs(NowNs) {
    for (uint64_t &Each : DueNs)
      Each = Never;
    planCheck(NowNs, /*IsUrgent=*/false);
  }

  /// \p DelayNs may be Never.
  void plan(Job Which, uint64_t NowNs, uint64_t DelayNs) {
    DueNs[Which] = NowNs + min(DelayNs, Never - NowNs);
  }
  /// Unprofiled code is likeliest to give up rights early on, so the gap grows
  /// with the helper's age.
  void planCheck(uint64_t NowNs, bool IsUrgent) {
    plan(Check, NowNs,
         clamp(IsUrgent ? 0 : (NowNs - StartedNs) / 4, ShortestCheckGapNs,
               LongestCheckGapNs));
  }

  bool isPlanned(Job Which) const { return DueNs[Which] != Never; }
  bool isDue(Job Which, uint64_t NowNs) const { return DueNs[Which] <= NowNs; }

  /// A job that writes a file needs a check just before it.
  bool needsCheck(uint64_t NowNs) const {
    return isDue(Check, NowNs) || isDue(Request, NowNs) ||
           isDue(Checkpoint, NowNs);
  }

  uint64_t untilNextJob(uint64_t NowNs) const {
    uint64_t FirstNs = Never;
    for (const uint64_t Each : DueNs)
      FirstNs = min(FirstNs, Each);
    return since(NowNs, FirstNs);
  }

private:
  uint64_t StartedNs, DueNs[NumJobs];
};

} // namespace dwell

#endif
