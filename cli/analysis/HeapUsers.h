// The functions that have the most of a heap metric.

#ifndef DWELL_CLI_ANALYSIS_HEAPUSERS_H
#define DWELL_CLI_ANALYSIS_HEAPUSERS_H

#include "cli/model/Profile.h"

namespace dwell {

struct HeapUser {
  uint32_t Function = NoIndex;
  /// The nearest caller outside the C++ library in the function's largest
  /// context, or NoIndex.
  uint32_t Caller = NoIndex;
};

/// Returns at most \p Count of the \p Chosen functions, the largest first. Each
/// has a self amount above zero.
std::vector<HeapUser> largestUsers(const Profile &P,
                                   const std::vector<bool> &Chosen, Metric M,
                                   size_t Count);

/// For the formats that have no negative amounts. Leaves out the live bytes of
/// each context that freed more than it allocated, and returns how many those
/// were.
int64_t keepOnlyGrowth(Profile &P);

} // namespace dwell

#endif
