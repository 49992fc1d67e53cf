// From raw rows to a profile: take probe cost off, clamp at zero once, and only
// then derive inclusive and external time.

#ifndef DWELL_CLI_ANALYSIS_SUMMARISE_H
#define DWELL_CLI_ANALYSIS_SUMMARISE_H

#include "cli/analysis/Load.h"
#include "cli/model/Recording.h"

namespace dwell {

/// \p Sum must have been read with Grouping::All.
Profile summarise(const Recording &Sum, Times Kind);

/// One track alone. It has no processes, warnings or unused functions, so that
/// it costs no more than the track's size.
Profile summariseTrack(const SiteTable &Sites, const Track &T, Times Kind);

} // namespace dwell

#endif
