#ifndef DWELL_CLI_VIEW_CALLERSVIEW_H
#define DWELL_CLI_VIEW_CALLERSVIEW_H

#include "cli/model/Profile.h"
#include "cli/support/Terminal.h"

namespace dwell {

/// Who calls each \p Chosen function and whom it calls. \p Top, unless it is 0,
/// limits the functions and each of their lists.
void printCallers(const Terminal &T, const Profile &P,
                  const std::vector<bool> &Chosen, uint64_t Top);

} // namespace dwell

#endif
