#include "rt/sampling/Libpsx.h"

#include "rt/sampling/SampleSignal.h"
#include "rt/support/Kernel.h"

// NOLINTBEGIN(readability-identifier-naming)
extern "C" {
[[gnu::weak, gnu::visibility("default")]] void psx_syscall3();
/// Only the older releases, which signal libc's threads alone, have this.
[[gnu::weak, gnu::visibility("default")]] extern char psx_action_key;
}
// NOLINTEND(readability-identifier-naming)

namespace dwell {

bool hasLibpsx() { return psx_syscall3 && !&psx_action_key; }

bool isAwaitedByLibpsx() {
  SignalSet Pending = 0;
  kernelCall(SYS_rt_sigpending, &Pending, sizeof Pending);
  return Pending & signalBit(SampleSignal::Number);
}

} // namespace dwell
