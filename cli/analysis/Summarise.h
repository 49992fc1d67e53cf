// Turns a recording into a profile. Probe cost is subtracted from each summed
// row, down to zero at most, and inclusive and external amounts are derived
// from the results.

#ifndef DWELL_CLI_ANALYSIS_SUMMARISE_H
#define DWELL_CLI_ANALYSIS_SUMMARISE_H

#include "cli/model/Recording.h"

namespace dwell {

/// What the user chose about how a recording becomes a profile.
struct Choices {
  /// Leaves the calibrated probe cost in the times.
  bool IsRaw = false;
  Metric Ranking = metric::Wall;
  /// Fills in the profile's samples, for which their places are named first.
  bool UsesSamples = false;
  /// Adds inside rows. It needs UsesSamples.
  bool ShowsInside = false;
  /// Further folders in which to look for modules and debug files.
  std::vector<std::string> Binaries;
  /// CPU time replaces Ranking if several threads mostly waited.
  bool MayRankByCpu = false;
  /// The functions that a forked child inherited and never called are needed.
  bool NeedsUnused = false;
};

/// \p Sum must have been read with Grouping::All.
Profile summarise(const Recording &Sum, const Choices &Chosen);

/// Summarises the track \p T alone. The profile has no processes, warnings or
/// unused functions, so the cost depends only on the track's size.
Profile summariseTrack(const Recording &Sum, const Track &T,
                       const Choices &Chosen);

} // namespace dwell

#endif
