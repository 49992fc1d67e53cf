// Prepares the runtime for a call by which the program restricts itself: it
// gives up a right, forbids the cycle counter, or installs a seccomp filter.

#ifndef DWELL_RT_PROCESS_RESTRICTIONS_H
#define DWELL_RT_PROCESS_RESTRICTIONS_H

#include "rt/abi/Probes.h"

namespace dwell {

/// These two are for the calls that the pass reports. \p Words holds the call's
/// three arguments, and is left with what afterRestriction needs. Both keep
/// errno.
void beforeRestriction(abi::Restriction Call, long *Words);
void afterRestriction(const long *Words, int Result);

/// Stands around the same calls in a stand-in, and does nothing inside one that
/// the pass has reported.
class WatchedRestriction {
public:
  WatchedRestriction(abi::Restriction Call, long A, long B, long C);
  void finish(int Result) const;

private:
  long Words[3];
};

} // namespace dwell

#endif
