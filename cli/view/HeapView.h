// Who allocates most often, who held the peak and what was never freed.

#ifndef DWELL_CLI_VIEW_HEAPVIEW_H
#define DWELL_CLI_VIEW_HEAPVIEW_H

#include "cli/model/Profile.h"
#include "cli/view/Frame.h"

namespace dwell {

/// It prints nothing if \p P has no figures for the heap.
void printHeapSummary(const Terminal &T, const Profile &P,
                      const std::vector<bool> &Chosen);

} // namespace dwell

#endif
