// Whether the percentiles of a timed function or phase differ between the two
// sides of a diff.

#ifndef DWELL_CLI_ANALYSIS_SPREADCHANGE_H
#define DWELL_CLI_ANALYSIS_SPREADCHANGE_H

#include "cli/analysis/Series.h"
#include "cli/model/Profile.h"

namespace dwell {

/// The calls of one timed function or phase over the runs of one side.
struct SpreadOverRuns {
  void add(const Spread &OfRun);

  /// All runs' calls together.
  Spread Pooled;
  /// The percentiles of each run, which show the noise.
  Tally Medians, P99s;
};

/// It refers to both sides, and one that had no such call is null.
struct SpreadChange {
  SpreadChange(const SpreadOverRuns *Before, const SpreadOverRuns *After);

  bool hasChanged() const {
    return Median != Trend::Same || P99 != Trend::Same;
  }

  /// The function as Change has it, or else null and the path of the phase.
  const Function *Subject = nullptr;
  std::vector<std::string> Path;
  const Spread *Old = nullptr, *New = nullptr;
  Trend Median = Trend::Same, P99 = Trend::Same;
};

} // namespace dwell

#endif
