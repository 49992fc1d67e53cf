// Sums a profile by program and library.

#ifndef DWELL_CLI_ANALYSIS_MODULES_H
#define DWELL_CLI_ANALYSIS_MODULES_H

#include "cli/model/Profile.h"

namespace dwell {

/// Returns a profile in which each module stands as one function, with the
/// contexts of \p P. Its first function holds all that is not \p Chosen.
Profile sumByModule(const Profile &P, const std::vector<bool> &Chosen);

} // namespace dwell

#endif
