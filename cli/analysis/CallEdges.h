// Who calls whom, with measured calls and time.

#ifndef DWELL_CLI_ANALYSIS_CALLEDGES_H
#define DWELL_CLI_ANALYSIS_CALLEDGES_H

#include "cli/model/Profile.h"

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

} // namespace dwell

#endif
