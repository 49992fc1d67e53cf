// The call trees of both sides of a diff as one.

#ifndef DWELL_CLI_ANALYSIS_PAIREDPATHS_H
#define DWELL_CLI_ANALYSIS_PAIREDPATHS_H

#include "cli/analysis/Comparison.h"

namespace dwell {

struct PairedPath {
  uint32_t Parent;
  /// An index into Comparison::Functions.
  uint32_t Function;
  /// Its self amounts, or null on a side that lacks the path.
  const Means *Old = nullptr;
  const Means *New = nullptr;
};

/// Two paths are one if \p C pairs all their functions. Parents come first.
std::vector<PairedPath> pairPaths(const Comparison &C);

} // namespace dwell

#endif
