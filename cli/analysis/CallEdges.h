// Who calls whom, with measured calls and time.

#ifndef DWELL_CLI_ANALYSIS_CALLEDGES_H
#define DWELL_CLI_ANALYSIS_CALLEDGES_H

#include "cli/model/Profile.h"

#include <map>

namespace dwell {

/// The callee's figures when it was called by this caller. Inclusive time is
/// the time during which at least one such call was on the stack.
struct CallEdge : Figures {
  /// NoIndex for the calls at a thread's root.
  uint32_t Caller = NoIndex;
  uint32_t Callee = NoIndex;
};

/// One edge for each pair of functions, in the order of their first contexts.
std::vector<CallEdge> callEdges(const Profile &P);

/// The part of an edge's inclusive figures that one line of its caller has.
struct CallingLine : Figures {
  llvm::StringRef File;
  unsigned Line = 0;
  /// Line probes measured it, so it has a count of calls.
  bool IsExact = false;
};

/// By caller and callee, the costliest first.
using CallingLines =
    std::map<std::pair<uint32_t, uint32_t>, std::vector<CallingLine>>;

/// A call from a system header that has no row counts for the user's line. The
/// result has only lines with some of the ranking metric, and refers to \p P.
CallingLines callingLinesOf(const Profile &P);

} // namespace dwell

#endif
