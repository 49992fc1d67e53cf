// The time in which a timed coroutine, or a phase that one held, was suspended.
//
// An *await* is one co_await of the source. It is an entry of
// Profile::Functions, so that it can be a part of a slow or typical call. No
// context names it, so it is never used and no table of functions has it.

#ifndef DWELL_CLI_ANALYSIS_SUSPENSIONS_H
#define DWELL_CLI_ANALYSIS_SUSPENSIONS_H

#include "cli/model/Profile.h"

namespace dwell {

inline bool isAwait(const Function &F) {
  return F.IsDynamic && F.Symbol == format::SuspendedName;
}

inline bool isSuspension(const Profile &P, const StoryRow &Part) {
  return Part.Function != NoIndex && isAwait(P.Functions[Part.Function]);
}

/// It is a part of the time that \p Call has seen, and none of its wait.
uint64_t suspendedNsOf(const Profile &P, const Breakdown &Call);

/// Says how long \p Call ran, and at which awaits it was suspended for longest.
/// It is empty if the call was never suspended.
std::string describeSuspensions(const Profile &P, const Breakdown &Call);

} // namespace dwell

#endif
