// What the runtime needs done otherwise when it is itself built with
// ThreadSanitizer.

#include <future>
#include <thread>

#include "rt/process/Calibration.h"
#include "rt/sampling/HiddenThread.h"
#include "rt/support/Kernel.h"
#include "rt/threads/ClockSwitch.h"

namespace dwell {

/// Instrumented code cannot run on a thread that libc does not know of.
int startHiddenThread(void (*Body)()) {
  std::promise<int> Id;
  std::future<int> Started = Id.get_future();
  std::thread([Body, Id = std::move(Id)]() mutable {
    Id.set_value(threadId());
    Body();
  }).detach();
  return Started.get();
}

bool sandboxAllowsHiddenThread() { return true; }

/// Instrumented code cannot be called through the slow paths' entries, which do
/// not save vector registers. So this assumes a cost.
void calibrate(Thread &, uint32_t) {
  TheReadCost.ScaledCycles = 100 * ReadCost::Scale;
  setUpLongStretches();
}

} // namespace dwell
