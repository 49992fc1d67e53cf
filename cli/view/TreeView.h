#ifndef DWELL_CLI_VIEW_TREEVIEW_H
#define DWELL_CLI_VIEW_TREEVIEW_H

#include "cli/view/Outline.h"

namespace dwell {

/// \p Contexts are those of \p P, or the result of focusOn. The threshold is a
/// share of all of \p P, as the printed percentages are.
void printTree(const Terminal &T, const Profile &P,
               const std::vector<Context> &Contexts,
               const OutlineOptions &Options);

} // namespace dwell

#endif
