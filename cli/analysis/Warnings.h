#ifndef DWELL_CLI_ANALYSIS_WARNINGS_H
#define DWELL_CLI_ANALYSIS_WARNINGS_H

#include "cli/model/Profile.h"

namespace dwell {

/// What a reader should know before trusting \p P, as far as it follows from
/// the processes and threads.
std::vector<std::string> deriveWarnings(const Profile &P);

/// `app (pid 81)` or `app (rank 3)`.
std::string describe(const Process &P);

} // namespace dwell

#endif
