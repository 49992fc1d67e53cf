#ifndef DWELL_CLI_ANALYSIS_WARNINGS_H
#define DWELL_CLI_ANALYSIS_WARNINGS_H

#include "cli/model/Profile.h"

namespace dwell {

/// Returns the warnings that follow from the states of the processes, the
/// times of the threads and the choice of externals.
std::vector<std::string> deriveWarnings(const Profile &P);

} // namespace dwell

#endif
