// The text of `dwell growth`.

#ifndef DWELL_CLI_VIEW_GROWTHVIEW_H
#define DWELL_CLI_VIEW_GROWTHVIEW_H

#include "cli/analysis/Growth.h"
#include "cli/support/Terminal.h"

namespace dwell {

/// Shows at most \p Top functions, or all for 0.
void printGrowth(const Terminal &T, const Growth &G, uint64_t Top);

/// Prints whether the gate passed, and the functions that fail it.
void printVerdict(const Terminal &T, const Growth &G);

} // namespace dwell

#endif
