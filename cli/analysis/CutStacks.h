// What a view says about stacks that the unwinder could not follow to the end.

#ifndef DWELL_CLI_ANALYSIS_CUTSTACKS_H
#define DWELL_CLI_ANALYSIS_CUTSTACKS_H

#include "cli/model/Profile.h"

namespace dwell {

/// Returns a sentence with their share of the sampled time, or nothing if that
/// is little. It names the function, or else the module, in which over half of
/// them end.
std::string noteOnCutStacks(const Profile &P);

} // namespace dwell

#endif
