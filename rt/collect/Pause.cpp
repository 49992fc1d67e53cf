#include "rt/collect/Pause.h"

#include "rt/collect/EndedThreads.h"
#include "rt/collect/UnseenTime.h"
#include "rt/threads/ProfileLock.h"
#include "rt/threads/Registry.h"

namespace dwell {
namespace {

/// Adds every thread's live figures, times \p Sign, to its adjustments.
void adjustAll(int Sign) {
  TheThreads.forEach(
      [Sign](Thread &Each) { RowReader(Each.Measured, &Each).adjust(Sign); });
}

} // namespace

void setPaused(bool Paused) {
  DWELL_CHECK(ProfileLock::mayBeHeld());
  if (Paused == TheStopwatch.isPaused())
    return;
  TheStopwatch.setPaused(Paused, Clock::now());
  // In this order the process's measured time lies within its threads'.
  if (Paused)
    noteCpuTimeAtPause();
  adjustAll(Paused ? 1 : -1);
  if (!Paused)
    noteCpuTimeAtPause();
  if (TheHeapRecorder)
    TheHeapRecorder->SetPaused(Paused);
}

void resetProfile() {
  DWELL_CHECK(ProfileLock::mayBeHeld());
  sumEndedThreads();
  TheEndedThreads.clear();
  TheStopwatch.reset(Clock::now());
  TheTimeline.restart();
  if (TheHeapRecorder)
    TheHeapRecorder->Restart(/*IsChild=*/false);
  TheThreads.forEach([](Thread &Each) {
    Each.Adjusted.clear();
    Each.Measured.Looks.restart();
  });
  if (!TheStopwatch.isPaused())
    adjustAll(-1);
  restartCpuTime();
}

} // namespace dwell
