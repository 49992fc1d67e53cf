// Who held the locks for which a profile's threads waited.

#ifndef DWELL_CLI_ANALYSIS_LOCKHOLDERS_H
#define DWELL_CLI_ANALYSIS_LOCKHOLDERS_H

#include "cli/model/Profile.h"

namespace dwell {

/// Whether waits for locks are a noticeable part of the run, and the dumps say
/// who held them.
bool locksMatter(const Profile &P);

/// Returns a sentence that names the main holders, and says if much of the
/// waiting has none. It is empty if the dumps do not say.
std::string describeLockHolders(const Profile &P);

/// The time that \p Call spent in the externals that wait for locks.
uint64_t lockWaitOf(const Profile &P, const Breakdown &Call);

} // namespace dwell

#endif
