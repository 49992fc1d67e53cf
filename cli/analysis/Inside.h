// Uses a profile's samples to divide its contexts' self times among source
// lines and inside rows.

#ifndef DWELL_CLI_ANALYSIS_INSIDE_H
#define DWELL_CLI_ANALYSIS_INSIDE_H

#include "cli/analysis/PathRules.h"

namespace dwell {

/// Fills in Profile::SampledLines and Profile::InsideShares, and takes out the
/// samples that are \p Decided against. If the profile shows inside rows, it
/// also moves CPU time from each context to such rows below it. The contexts'
/// inclusive amounts must not have been summed yet.
void divideBySamples(Profile &P, Fates &Decided);

} // namespace dwell

#endif
