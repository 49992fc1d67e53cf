// What the runtime needs done otherwise when it is itself built with
// ThreadSanitizer.

#include <future>
#include <thread>

#include "rt/process/Calibration.h"
#include "rt/support/Kernel.h"
#include "rt/threads/HiddenThread.h"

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

/// It cannot be called through the slow paths' entries either, which do not
/// save vector registers. So assume a cost.
void calibrate(Thread &, uint32_t) {
  Thread::ScaledReadCost = 100 * Thread::CostScale;
}

} // namespace dwell
