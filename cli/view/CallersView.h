#ifndef DWELL_CLI_VIEW_CALLERSVIEW_H
#define DWELL_CLI_VIEW_CALLERSVIEW_H

#include "cli/model/Profile.h"
#include "cli/support/Terminal.h"

namespace dwell {

/// Prints the callers and callees of each \p Chosen function, with the lines
/// that made the calls. \p Top, unless it is 0, limits the number of functions
/// and the length of each list.
void printCallers(const Terminal &T, const Profile &P,
                  const std::vector<bool> &Chosen, uint64_t Top);

} // namespace dwell

#endif
