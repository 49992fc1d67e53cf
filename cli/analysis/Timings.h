// Gives a profile its spreads and its slow and typical calls.

#ifndef DWELL_CLI_ANALYSIS_TIMINGS_H
#define DWELL_CLI_ANALYSIS_TIMINGS_H

#include "cli/analysis/PathRules.h"
#include "cli/model/Track.h"

#include "llvm/ADT/STLFunctionalExtras.h"

namespace dwell {

/// What a track's indexes have become in a profile.
struct TrackIndexes {
  llvm::ArrayRef<uint32_t> ContextOfRow, PhaseOfRow;
  /// It returns NoIndex for a site that is no function of the profile.
  llvm::function_ref<uint32_t(uint32_t)> FunctionOfSite;
};

/// Call this before \p P is pruned. A slow call is left out if all of its parts
/// are dropped.
void addTimings(const Track &T, const PhasePaths &Paths,
                const TrackIndexes &Indexes, Fates &Decided, Profile &P);

/// Call this once the functions are summed. It drops the timings of those that
/// are not used, and gives the others theirs.
void linkTimings(Profile &P);

/// Returns a title such as `compile › parse`. A long path loses its middle.
std::string titleOfPath(llvm::ArrayRef<std::string> Names);

} // namespace dwell

#endif
