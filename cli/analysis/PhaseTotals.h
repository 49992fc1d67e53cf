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

/// Returns the time of the rows that ran in no phase. A phase that was
/// suspended lasted while its thread did other things, so its duration does not
/// tell what is left of the threads' time.
uint64_t timeOutsidePhases(const Track &T, bool IsRaw);

} // namespace dwell

#endif
