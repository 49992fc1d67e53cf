// Probes around calls: StartNestedCall and FinishNestedCall for externals, and
// the return to the right context after a jump or a switch of stacks.

#ifndef DWELL_PASS_CALLPROBES_H
#define DWELL_PASS_CALLPROBES_H

#include "pass/SiteTable.h"

namespace dwell {

/// With \p Indirect, calls through pointers are external too, unless their
/// target is signed.
void wrapExternalCalls(llvm::Function &F, SiteTable &Sites, bool Indirect);

/// Lets an indirect call tell that \p F is profiled.
void signFunction(llvm::Function &F);

/// For any function, profiled or not, since its callers may be.
void restoreAfterJumps(llvm::Function &F);

} // namespace dwell

#endif
