// Adds StartCall at a function's entry, and FinishCall wherever it can be left.

#ifndef DWELL_PASS_PROBES_BODYPROBES_H
#define DWELL_PASS_PROBES_BODYPROBES_H

#include "pass/probes/ProbeBuilder.h"

namespace dwell {

/// Moves the entry block's fixed-size allocas to its top, and returns the first
/// instruction after them. An alloca that came after a probe's branch would no
/// longer be in the entry block, and would be allocated at run time.
llvm::Instruction *afterAllocas(llvm::Function &F);

/// Adds the probes, and returns the instruction that gives the function's
/// window. \p MayBeInlined says that an inliner is still to run.
llvm::Instruction *wrapBody(llvm::Function &F, SiteTable &Sites,
                            bool KeepTailCalls, bool MayBeInlined);

} // namespace dwell

#endif
