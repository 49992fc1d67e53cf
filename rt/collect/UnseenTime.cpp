#include "rt/collect/UnseenTime.h"

#include "rt/base/Identity.h"
#include "rt/collect/EndedThreads.h"
#include "rt/sampling/HelperThread.h"
#include "rt/threads/Registry.h"

namespace dwell {
namespace {

/// The clocks are read one after another, so they never agree to the
/// nanosecond. Less than this waits until there is more.
constexpr uint64_t NoticeableNs = Millisecond;

/// What pauses and resets add to the live figure, modulo 2^64, as they do for
/// rows; see Measured.h.
uint64_t AdjustmentNs;

uint64_t liveCpuNs() {
  const uint64_t AllNs = kernelClock(CLOCK_PROCESS_CPUTIME_ID);
  return since(HelperThread::cpuNs(), AllNs);
}

} // namespace

uint64_t measuredCpuNs() {
  const uint64_t Ns =
      AdjustmentNs + (TheStopwatch.isPaused() ? 0 : liveCpuNs());
  return static_cast<int64_t>(Ns) < 0 ? 0 : Ns;
}

void restartCpuTime() {
  AdjustmentNs = TheStopwatch.isPaused() ? 0 : -liveCpuNs();
}

void restartCpuTimeInChild() { AdjustmentNs = 0; }

void noteCpuTimeAtPause() {
  AdjustmentNs += TheStopwatch.isPaused() ? liveCpuNs() : -liveCpuNs();
}

void sumUnseenTime() {
  // A vfork child has a clock of its own.
  if (processId() != TheIdentity.Id)
    return;
  // The whole is read first, so threads that run meanwhile add nothing here.
  const uint64_t WholeNs = measuredCpuNs();
  uint64_t SeenNs = 0;
  TheEndedThreads.forEach(
      [&](EndedThreads::Sum &Each) { SeenNs += Each.Facts.Used.CpuNs; });
  TheThreads.forEach([&](Thread &Each) {
    SeenNs += RowReader(Each.Measured, &Each).used().CpuNs;
  });
  if (const uint64_t Ns = since(SeenNs, WholeNs); Ns >= NoticeableNs)
    TheEndedThreads.addCpuTime(UnseenThreads, Ns);
}

} // namespace dwell
