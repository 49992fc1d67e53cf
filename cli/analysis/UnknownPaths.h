// Which calls a profile lacks where code was built with
// --dwell-count=functions.
//
// The probes count such calls below the row (unknown path), and samples give
// the true paths only their time. So a function's calls are exact, but not
// those of its paths.

#ifndef DWELL_CLI_ANALYSIS_UNKNOWNPATHS_H
#define DWELL_CLI_ANALYSIS_UNKNOWNPATHS_H

#include "cli/model/Profile.h"

namespace dwell {

inline bool isUnknownPath(const Function &F) {
  return F.Symbol == format::UnknownPathName;
}

/// Sets HasUnknownPaths in the profile and its functions. No choice of paths
/// may have been applied yet.
void findUnknownPaths(Profile &P);

/// Sets LacksCalls in the contexts of such functions, except below (unknown
/// path). With \p ChoosesPaths it is set in the functions too, since nothing
/// tells how many of their calls lay on the chosen paths.
void markLackingCalls(Profile &P, bool ChoosesPaths);

} // namespace dwell

#endif
