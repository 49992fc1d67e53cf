// Source with the figures of each line, from probes or else from samples.

#ifndef DWELL_CLI_VIEW_LINESVIEW_H
#define DWELL_CLI_VIEW_LINESVIEW_H

#include "cli/view/ListingChoice.h"

namespace dwell {

/// Prints each \p Chosen function that has line probes, starting with the
/// greatest inclusive amount, and then those that are \p Sampled. A chosen
/// function brings those that were inlined into it.
void printLines(const Terminal &T, const Profile &P,
                const std::vector<SampledFunction> &Sampled,
                const std::vector<bool> &Chosen, const LinesOptions &Options);

} // namespace dwell

#endif
