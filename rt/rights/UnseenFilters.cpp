#include "rt/rights/UnseenFilters.h"

#include <sys/prctl.h>

#include "rt/base/Warnings.h"
#include "rt/support/Filters.h"
#include "rt/support/ThreadStatus.h"

namespace dwell {
namespace {

/// Without /proc, or before Linux 5.9, any number of filters counts as one.
uint64_t countFilters() {
  if (kernelCall(SYS_prctl, PR_GET_SECCOMP) <= 0)
    return 0;
  uint64_t Count = 1;
  ThreadStatus().find("\nSeccomp_filters:\t", Count);
  return max<uint64_t>(Count, 1);
}

} // namespace

void noteInheritedFilters() {
  // Counting maps memory, which must already make no optional call.
  TheFilters.setNumInherited(1);
  TheFilters.setNumInherited(countFilters());
}

void noticeUnseenFilters() {
  if (TheFilters.hasUnknown() ||
      countFilters() <= TheFilters.numInherited() + TheFilters.numInForce())
    return;
  TheFilters.setHasUnknown(true);
  TheWarnings.addOnce(Warning::UnknownSandbox);
}

} // namespace dwell
