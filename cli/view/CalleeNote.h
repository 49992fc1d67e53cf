// The note after a source line that says where its time went.

#ifndef DWELL_CLI_VIEW_CALLEENOTE_H
#define DWELL_CLI_VIEW_CALLEENOTE_H

#include "cli/model/Profile.h"
#include "cli/view/Table.h"

namespace dwell {

/// A function that a line called or had inlined, and the line's amount in it.
using Callee = std::pair<uint32_t, int64_t>;

/// Names the costliest of \p Callees after \p Source, each with its share of
/// \p Whole unless that is nearly all. If room is short, a line that \p IsHot
/// gives up its text for a note that says more.
void noteCallees(const Terminal &T, const Profile &P,
                 llvm::ArrayRef<Callee> Callees, int64_t Whole, bool IsHot,
                 Cell &Source);

} // namespace dwell

#endif
