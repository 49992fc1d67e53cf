// The percentiles that differ between the two sides of a diff.

#ifndef DWELL_CLI_VIEW_SPREADDIFFVIEW_H
#define DWELL_CLI_VIEW_SPREADDIFFVIEW_H

#include "cli/analysis/Comparison.h"
#include "cli/view/Frame.h"

namespace dwell {

/// Prints at most \p Top timed functions and phases, or all for 0.
void printSpreadChanges(const Terminal &T, const Comparison &C, uint64_t Top,
                        Footnotes &Notes);

} // namespace dwell

#endif
