#ifndef DWELL_CLI_ANALYSIS_PHASETOTALS_H
#define DWELL_CLI_ANALYSIS_PHASETOTALS_H

#include "cli/model/Recording.h"

namespace dwell {

/// Gives \p P the phases, subjects, counters and unattributed time of \p T.
/// Phases are in depth-first order, the longest of their siblings first.
/// Returns the index there of each phase of \p T.
std::vector<uint32_t> addPhaseTotals(const Track &T, Profile &P);

/// Fills in the heap's amounts for each phase. \p PhaseOfRow is what
/// addPhaseTotals returned.
void addPhaseAmounts(const Track &T, const PhasePaths &Paths,
                     llvm::ArrayRef<uint32_t> PhaseOfRow, Profile &P);

} // namespace dwell

#endif
