#ifndef DWELL_CLI_ANALYSIS_FOCUS_H
#define DWELL_CLI_ANALYSIS_FOCUS_H

#include "cli/model/Profile.h"

namespace dwell {

/// Returns the contexts in and below the \p Chosen functions, wherever they
/// were called from. Their outermost calls are the new roots.
std::vector<Context> focusOn(const Profile &P, const std::vector<bool> &Chosen);

/// Returns the self amounts of \p Contexts, added up.
uint64_t totalOf(const std::vector<Context> &Contexts, Metric M);

} // namespace dwell

#endif
