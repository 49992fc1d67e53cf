// Divides each context's time and work among lines, for the exports that know
// one file for each function: its self time among its own lines, and its
// inclusive time among those of its caller.

#ifndef DWELL_CLI_ANALYSIS_CONTEXTLINES_H
#define DWELL_CLI_ANALYSIS_CONTEXTLINES_H

#include "cli/model/Profile.h"

#include <map>

namespace dwell {

/// Amounts by the number of a line, which is never 0. Only wall time, its parts
/// and work are filled in.
using LineAmounts = std::map<unsigned, Amounts>;

/// Neither map adds up to more than the context has. Inlined code and library
/// code that has no row of its own counts for the line that led to it.
struct ContextLines {
  LineAmounts Self;
  LineAmounts Calling;
};

/// The metrics that are divided each on its own. If wall time is not among
/// them, it follows as the sum of CPU time and wait.
MetricList dividedMetricsOf(const Profile &P);

/// Adds \p Amount of such a metric to \p Sum.
void addDivided(Metric M, int64_t Amount, Amounts &Sum);

/// The result is by context. A call that no sample found in its context is
/// divided like the other calls between its two functions.
std::vector<ContextLines> contextLinesOf(const Profile &P);

} // namespace dwell

#endif
