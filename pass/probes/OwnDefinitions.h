// Tells a program's own function from libc's of the same name and types.
//
// A call cannot know what the linker will bind it to. So a file that defines
// such a function defines a marker symbol with it, and a file that calls one
// refers to the marker weakly. The marker's address is null if the function is
// libc's.

#ifndef DWELL_PASS_PROBES_OWNDEFINITIONS_H
#define DWELL_PASS_PROBES_OWNDEFINITIONS_H

#include "llvm/IR/IRBuilder.h"

namespace dwell {

/// Defines the marker of \p F, unless \p F may be a wrapper of libc's function.
void markAsOwn(llvm::Function &F);

/// Emits a test of whether the declared function \p Callee is libc's.
llvm::Value *isFromLibc(llvm::IRBuilder<> &Builder, llvm::Function &Callee);

} // namespace dwell

#endif
