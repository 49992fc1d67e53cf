// What the user chose about how dumps become a profile.

#ifndef DWELL_CLI_ANALYSIS_CHOICES_H
#define DWELL_CLI_ANALYSIS_CHOICES_H

#include "cli/model/Metric.h"

#include <string>

namespace dwell {

struct Choices {
  /// Earlier dumps, each a file or a folder.
  std::vector<std::string> Since;
  /// These six hold globs. An empty list leaves nothing out.
  std::vector<std::string> Processes, Threads, Phases, Ignore, Focus, Hide;
  /// A value that matches nothing is only noted in the profile. That is for a
  /// caller who loads several profiles, and needs a match in just one.
  bool AllowsMisses = false;
  /// Leaves the calibrated probe cost in the times.
  bool IsRaw = false;
  Metric Ranking = metric::Wall;
  /// Fills in the profile's samples, for which their places are named first.
  bool UsesSamples = false;
  /// Fills in the profile's work by line. That reads no binary, and keeps all
  /// contexts.
  bool UsesWorkByLine = false;
  /// Adds inside rows. It needs the two above.
  bool ShowsInside = false;
  /// Further folders in which to look for modules and debug files.
  std::vector<std::string> Binaries;
  /// CPU time replaces Ranking if several threads mostly waited.
  bool MayRankByCpu = false;
  /// The functions that a forked child inherited and never called are needed.
  bool NeedsUnused = false;
  /// Without this the profile may lack contexts that a table of functions does
  /// not need, as analysis/MinorContexts.h says. All sums still include them.
  bool NeedsAllContexts = true;
};

} // namespace dwell

#endif
