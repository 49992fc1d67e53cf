// Helpers for functions and call instructions.

#ifndef DWELL_PASS_SUPPORT_CALLS_H
#define DWELL_PASS_SUPPORT_CALLS_H

#include "llvm/ADT/StringRef.h"

namespace llvm {
class CallBase;
class Function;
class Instruction;
} // namespace llvm

namespace dwell {

llvm::StringRef symbolOf(const llvm::Function &F);

/// Returns the function that \p Call calls directly, or null.
llvm::Function *calleeOf(const llvm::CallBase &Call);

/// Whether \p Call is to setjmp, vfork or their like.
bool returnsTwice(const llvm::CallBase &Call);

/// Returns the first instruction that runs once \p Call has returned. If an
/// invoke shares its normal destination, this gives it a block of its own.
llvm::Instruction *afterReturnOf(llvm::CallBase &Call);

/// Whether a sanitizer will add checks, and with them calls, to \p F.
bool isSanitized(const llvm::Function &F);

} // namespace dwell

#endif
