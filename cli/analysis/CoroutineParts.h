// Older releases gave a coroutine a row for each part into which LLVM split it,
// such as `f (.resume)`. A diff joins those, to compare them with the one row.

#ifndef DWELL_CLI_ANALYSIS_COROUTINEPARTS_H
#define DWELL_CLI_ANALYSIS_COROUTINEPARTS_H

#include "cli/model/Profile.h"

namespace dwell {

struct SplitCoroutine {
  /// It has the names and the place, and isSplit holds for it.
  Function Whole;
  /// Its parts in Profile::Functions, with the function that starts it.
  std::vector<uint32_t> Parts;
  /// How often it was started or destroyed, whichever was counted more often.
  uint64_t Calls = 0;
};

std::vector<SplitCoroutine> splitCoroutinesOf(const Profile &P);

/// Whether \p F is a SplitCoroutine::Whole. It may lack calls, since those that
/// the optimiser inlined were not counted.
inline bool isSplit(const Function &F) {
  return F.LacksCalls && !F.HasUnknownPaths;
}

} // namespace dwell

#endif
