#include "rt/process/ForkHistory.h"

#include <sys/resource.h>
#include <time.h>

namespace dwell {
namespace {

uint64_t toNs(const timeval &Time) {
  return Time.tv_sec * Second + Time.tv_usec * 1000;
}

} // namespace

void ForkHistory::beforeFork() {
  rusage Children;
  if (!kernelCall(SYS_getrusage, RUSAGE_CHILDREN, &Children)) {
    const uint64_t AllNs = toNs(Children.ru_utime) + toNs(Children.ru_stime);
    const uint64_t NewNs = since(ChildrenNs.exchange(AllNs), AllNs);
    const uint32_t Forks = ForksSinceAnEnd.fetchAdd(1) + 1;
    // A pool's workers do not end, so it never has a streak for long.
    constexpr uint32_t MostAtOnce = 4;
    if (NewNs || Forks > MostAtOnce)
      ShortChildren.note(NewNs && NewNs < Forks * ShortChildNs);
    if (NewNs)
      ForksSinceAnEnd.store(0);
  }
  ForkedAtNs.store(kernelClock(CLOCK_BOOTTIME));
}

void ForkHistory::clear() {
  ForkedAtNs.store(0);
  ChildrenNs.store(0);
  ForksSinceAnEnd.store(0);
  ShortChildren.note(false);
}

} // namespace dwell
