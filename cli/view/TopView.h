#ifndef DWELL_CLI_VIEW_TOPVIEW_H
#define DWELL_CLI_VIEW_TOPVIEW_H

#include "cli/analysis/Activity.h"
#include "cli/view/ReportView.h"

namespace dwell {

/// Prints at most \p Top functions, or all if it is 0. The heading and footer
/// take up to four more lines, and one for each choice.
void printActivity(const Terminal &T, Activity A, SortKey Sort, uint64_t Top);

} // namespace dwell

#endif
