#ifndef DWELL_CLI_VIEW_TREEVIEW_H
#define DWELL_CLI_VIEW_TREEVIEW_H

#include "cli/view/Outline.h"

namespace dwell {

/// What happened in and below the \p Chosen functions, wherever they were
/// called from. Their outermost calls are the new roots.
std::vector<Context> focusOn(const Profile &P, const std::vector<bool> &Chosen);

/// \p Contexts are those of \p P, or a focus on them. The threshold is a share
/// of their own total.
void printTree(const Terminal &T, const Profile &P,
               const std::vector<Context> &Contexts,
               const OutlineOptions &Options);

} // namespace dwell

#endif
