// Rebuilds a profile's tree without its dropped and hidden contexts.

#ifndef DWELL_CLI_ANALYSIS_PRUNE_H
#define DWELL_CLI_ANALYSIS_PRUNE_H

#include "cli/analysis/PathRules.h"

namespace dwell {

/// Joins the paths that become equal. No sample may be in a dropped context,
/// and inclusive amounts must not have been summed yet. \p Decided is of no use
/// afterwards.
void prune(Profile &P, Fates &Decided);

/// Adds the function that stands for those hidden at a root, and returns its
/// index.
uint32_t addHiddenRoot(Profile &P);

} // namespace dwell

#endif
