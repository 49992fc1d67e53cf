#include "rt/collect/Pause.h"

#include "rt/collect/EndedThreads.h"
#include "rt/threads/Registry.h"

namespace dwell {
namespace {

/// Adds every thread's live figures, times \p Sign, to its adjustments.
void adjustAll(int Sign) {
  TheThreads.forEach([Sign](Thread &Each) {
    RowReader(Each.Measured, &Each).adjust(Sign);
    const Usage Live = Each.Life.used();
    Each.Adjusted.Used.CpuNs += Sign * Live.CpuNs;
    Each.Adjusted.Used.WaitedNs += Sign * Live.WaitedNs;
  });
}

} // namespace

void setPaused(bool Paused) {
  if (Paused == TheStopwatch.isPaused())
    return;
  TheStopwatch.setPaused(Paused, Clock::now());
  adjustAll(Paused ? 1 : -1);
  if (TheHeapRecorder)
    TheHeapRecorder->SetPaused(Paused);
}

void resetProfile() {
  sumEndedThreads();
  TheEndedThreads.clear();
  TheStopwatch.reset(Clock::now());
  TheTimeline.restart();
  if (TheHeapRecorder)
    TheHeapRecorder->Restart(/*IsChild=*/false);
  TheThreads.forEach([](Thread &Each) { Each.Adjusted.clear(); });
  if (!TheStopwatch.isPaused())
    adjustAll(-1);
}

} // namespace dwell
