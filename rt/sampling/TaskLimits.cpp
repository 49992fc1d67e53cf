#include "rt/sampling/TaskLimits.h"

#include <sys/resource.h>

#include "rt/support/Kernel.h"
#include "rt/support/Text.h"

namespace dwell {
namespace {

constexpr uint64_t TightForAny = 256, TightForPools = 4096;

uint64_t GroupLimit = UINT64_MAX;

/// A group is also bound by the limits of those above it.
void noteLimitsFrom(Text Mount, Text Group) {
  Path File;
  for (;; Group = Group.first(Group.throughLast('/') - 1)) {
    char Line[24];
    readFileStart((File.clear() << Mount << Group << "/pids.max").chars(), Line,
                  sizeof Line);
    if (const uint64_t Limit = Text(Line).takeNumber())
      GroupLimit = min(GroupLimit, Limit);
    if (Group.Size <= 1 || !Group.throughLast('/'))
      return;
  }
}

Text firstLineOf(Text Lines) {
  size_t Size = 0;
  while (Size < Lines.Size && Lines.Bytes[Size] != '\n')
    ++Size;
  return Lines.first(Size);
}

} // namespace

void noteGroupTaskLimit() {
  // See cgroups(7). The first version has a hierarchy for each controller.
  char Groups[4096];
  readFileStart("/proc/self/cgroup", Groups, sizeof Groups);
  if (const Text Own = Text(Groups).after(":pids:"); Own.Size)
    noteLimitsFrom("/sys/fs/cgroup/pids", firstLineOf(Own));
  else
    noteLimitsFrom("/sys/fs/cgroup", firstLineOf(Text(Groups).after("0::")));
}

bool isTaskLimitTight(bool IsForked) {
  const uint64_t Tight = IsForked ? TightForPools : TightForAny;
  rlimit OfUser = {RLIM_INFINITY, RLIM_INFINITY};
  kernelCall(SYS_prlimit64, 0, RLIMIT_NPROC, 0, &OfUser);
  // The kernel does not hold root to the user's limit.
  return GroupLimit < Tight ||
         (OfUser.rlim_cur < Tight && kernelCall(SYS_getuid) != 0);
}

} // namespace dwell
