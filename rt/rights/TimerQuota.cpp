#include "rt/rights/TimerQuota.h"

#include <sys/resource.h>

#include "rt/support/Kernel.h"
#include "rt/support/ThreadStatus.h"

namespace dwell {

bool TimerQuota::renew() {
  rlimit Limit = {};
  kernelCall(SYS_prlimit64, 0, RLIMIT_SIGPENDING, 0, &Limit);
  // Without /proc, only this process's timers are known.
  uint64_t Queued = NumOwn.load();
  ThreadStatus().find("\nSigQ:\t", Queued);
  const uint64_t Room = since(Queued, Limit.rlim_cur / 4);
  // This many processes can spend their allowances at once.
  constexpr uint64_t Sharers = 256;
  Allowance.store(static_cast<int64_t>(Room / Sharers));
  return Room;
}

} // namespace dwell
