// Whether the new side of a diff did all the work that the old side did.

#ifndef DWELL_CLI_ANALYSIS_SHORTFALLS_H
#define DWELL_CLI_ANALYSIS_SHORTFALLS_H

#include "cli/analysis/Comparison.h"

namespace dwell {

/// Returns the new side's name for each program of the old side that it has.
std::map<std::string, std::string> pairPrograms(const Comparison &C);

/// Returns the programs that are missing on the new side, or that ended worse
/// there.
std::vector<Shortfall> shortfallsOf(const Comparison &C);

} // namespace dwell

#endif
