// What the helper does from its start to its end. HelperThread.h starts it.

#ifndef DWELL_RT_SAMPLING_HELPERLOOP_H
#define DWELL_RT_SAMPLING_HELPERLOOP_H

#include "rt/rights/Rights.h"
#include "rt/sampling/CheckpointPace.h"
#include "rt/sampling/HelperSchedule.h"
#include "rt/sampling/HelperSleep.h"
#include "rt/sampling/HelperStatus.h"
#include "rt/sampling/HelperThread.h"
#include "rt/sampling/Ticker.h"

namespace dwell {

/// It outlives each helper. Zeroed memory is a loop that has not been set up.
class HelperLoop {
public:
  /// For a process that has no helper: at its start, and in a forked child.
  void setUp(const HelperThread::Duties &ToDo);
  void restartInChild();

  // These two are for the helper.

  /// Returns when the helper has ended in \p Status. \p StarterId is the thread
  /// whose rights it inherited.
  void run(HelperStatus &Status, int StarterId);
  void tickIfDue() { Ticks.tickIfDue(); }

  // Any thread may call the rest.

  void enlist(Thread &Dense) { Ticks.enlist(Dense); }
  bool isLateToTick() const { return Ticks.isLate(); }
  void wake() { Sleep.wake(); }
  void wakeForTicks();
  void askForChores();
  void postponeCheckpoint();

private:
  enum ChoreState : uint8_t {
    /// The helper must be woken for them.
    Unplanned,
    /// The helper will look at this state again soon.
    Planned,
    Wanted,
  };

  bool mustEnd(RightsWatch &Rights);
  void doChores(HelperSchedule &Jobs, uint64_t NowNs, bool AreDueAnyway);
  bool checkpoint(bool IsLast);
  void endProcessIfAlone();

  HelperThread::Duties Duties;
  Ticker Ticks;
  HelperSleep Sleep;
  CheckpointPace Checkpoints;
  Atomic<ChoreState> Chores;
  /// Whether the helper sleeps with no tick planned.
  Atomic<bool> HasStoppedTicking;
};

} // namespace dwell

#endif
