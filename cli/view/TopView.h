#ifndef DWELL_CLI_VIEW_TOPVIEW_H
#define DWELL_CLI_VIEW_TOPVIEW_H

#include "cli/analysis/Activity.h"
#include "cli/view/ReportView.h"

namespace dwell {

/// At most \p Top functions (0 for all), and four lines more.
void printActivity(const Terminal &T, Activity A, SortKey Sort, uint64_t Top);

} // namespace dwell

#endif
