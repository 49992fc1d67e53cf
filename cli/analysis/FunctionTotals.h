// Sums a profile's contexts into the figures of its functions.

#ifndef DWELL_CLI_ANALYSIS_FUNCTIONTOTALS_H
#define DWELL_CLI_ANALYSIS_FUNCTIONTOTALS_H

#include "cli/model/Profile.h"

namespace dwell {

/// Adds to the functions and to the totals. The contexts' inclusive amounts
/// must be complete.
void sumFunctions(Profile &P);

} // namespace dwell

#endif
