// The spread of each timed function and phase, and where its longest calls
// went.

#ifndef DWELL_CLI_VIEW_SLOWESTVIEW_H
#define DWELL_CLI_VIEW_SLOWESTVIEW_H

#include "cli/model/Profile.h"
#include "cli/view/Frame.h"

namespace dwell {

struct SlowestOptions {
  /// The most ended calls to show of each, and the most open ones. 0 shows all.
  uint64_t Calls = 3;
  /// How many functions and phases are shown in full, or 0 for all. The others
  /// get a row of a table.
  uint64_t InFull = 3;
};

/// \p Chosen has an element for each of Profile::Timings.
void printSlowest(const Terminal &T, const Profile &P,
                  const std::vector<bool> &Chosen,
                  const SlowestOptions &Options);

/// Returns a sentence on the worst outlier among the \p Chosen functions, or
/// nothing if none has one.
std::string hintAtOutliers(const Profile &P, const std::vector<bool> &Chosen);

} // namespace dwell

#endif
