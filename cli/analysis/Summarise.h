// Turns a recording into a profile. Probe cost is subtracted from each summed
// row, down to zero at most, and inclusive and external amounts are derived
// from the results.

#ifndef DWELL_CLI_ANALYSIS_SUMMARISE_H
#define DWELL_CLI_ANALYSIS_SUMMARISE_H

#include "cli/analysis/PathRules.h"
#include "cli/model/Recording.h"

namespace dwell {

/// \p Sum must have been read with Grouping::All. Of the choices that leave
/// something out, it applies only \p Rules.
Profile summarise(const Recording &Sum, const Choices &Chosen,
                  const PathRules &Rules = {});

/// Summarises the track \p T of \p Processes alone. The profile has no warnings
/// or unused functions, so the cost does not depend on the size of \p Tables.
Profile summariseTrack(const Recording &Tables,
                       llvm::ArrayRef<Process> Processes, const Track &T,
                       const Choices &Chosen, const PathRules &Rules);

/// The first step of summarising, which no choice changes.
struct Skeleton {
  /// It has all functions and lines and the contexts, but no samples or sums.
  Profile Bare;
  /// A row's line is NoIndex if it is a call.
  std::vector<uint32_t> ContextOfRow, LineOfRow;
  /// It is NoIndex for a line.
  std::vector<uint32_t> FunctionOfSite;
};

Skeleton skeletonOf(const Recording &Tables, const Track &T);

} // namespace dwell

#endif
