// Splits a track's counts by phase, in time that does not grow with the number
// of phases times the number of rows.

#ifndef DWELL_CLI_ANALYSIS_PHASETRACKS_H
#define DWELL_CLI_ANALYSIS_PHASETRACKS_H

#include "cli/model/Track.h"

namespace dwell {

/// Visits each path of phases in which \p Whole has rows, by its index in
/// PhasePaths. The track has the rows and the work by line of that phase,
/// without those of the phases inside it, and the rows' callers.
void forEachPhaseTrack(const Track &Whole,
                       llvm::function_ref<void(uint32_t, const Track &)> Visit);

} // namespace dwell

#endif
