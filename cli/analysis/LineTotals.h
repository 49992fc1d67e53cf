// Sums the rows of a thread into the figures of lines.

#ifndef DWELL_CLI_ANALYSIS_LINETOTALS_H
#define DWELL_CLI_ANALYSIS_LINETOTALS_H

#include "cli/model/Profile.h"

namespace dwell {

/// One row of a tree in which lines lie between callers and callees. It has
/// only its own amounts.
struct LineStep : Figures {
  uint32_t Parent = NoIndex;
  /// An index into Profile::Lines if IsLine, and else into Profile::Functions.
  uint32_t Index = NoIndex;
  bool IsLine = false;
};

/// Fills in the figures of Profile::Lines, and Profile::LineCalls. Parents come
/// first in \p Steps.
void sumLines(Profile &P, std::vector<LineStep> Steps);

} // namespace dwell

#endif
