// StartCall at a function's entry, and FinishCall on every way out.

#ifndef DWELL_PASS_BODYPROBES_H
#define DWELL_PASS_BODYPROBES_H

#include "pass/Markers.h"

namespace dwell {

/// The first instruction after the entry block's fixed-size allocas, which it
/// gathers at the top: left behind a probe's branch, they would become dynamic.
llvm::Instruction *afterAllocas(llvm::Function &F);

/// Returns the function's own window.
llvm::Instruction *wrapBody(llvm::Function &F, SiteTable &Sites,
                            bool KeepTailCalls);

} // namespace dwell

#endif
