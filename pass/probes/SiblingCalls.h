// Bounds the stack of functions that jump to one another.
//
// A sibling call is one that the back end would turn into a jump. A probe after
// it makes it a real call, which keeps the callee under its caller. An
// interpreter's handlers would then overflow the stack, and only the run shows
// whether a call through a pointer or to another file is of that kind. So a
// sibling call that may come round to its own function becomes this:
//
//   if (Cell.Place & Recurs) {
//     if (!(Cell.Place & Jumps))
//       DWELL_CHAIN(&Cell, ...);
//     if (Cell.Place & Jumps)
//       the probes that followed the call, and then a jump;
//   }
//   the call;
//
// rt/threads/SiblingChains.h says when the runtime sets the flags.

#ifndef DWELL_PASS_PROBES_SIBLINGCALLS_H
#define DWELL_PASS_PROBES_SIBLINGCALLS_H

#include "pass/probes/SiteTable.h"

namespace dwell {

/// Call this once \p M has all its placeholders.
void boundSiblingChains(llvm::Module &M, SiteTable &Sites);

} // namespace dwell

#endif
