#ifndef DWELL_CLI_VIEW_TREEVIEW_H
#define DWELL_CLI_VIEW_TREEVIEW_H

#include "cli/view/Outline.h"

namespace dwell {

void printTree(const Terminal &T, const Profile &P,
               const OutlineOptions &Options);

} // namespace dwell

#endif
