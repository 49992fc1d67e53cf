// Decides what each function gets, and records that in its marks.

#ifndef DWELL_PASS_SELECTION_H
#define DWELL_PASS_SELECTION_H

#include "llvm/IR/InstrTypes.h"

#include "pass/Marks.h"
#include "pass/Rules.h"

namespace dwell {

/// Marks the functions that have not been through here before.
void selectFunctions(llvm::Module &M, const Rules &Chosen);

/// The function that \p Call calls directly, or null.
llvm::Function *calleeOf(const llvm::CallBase &Call);

/// A remark for -Rpass-missed=dwell.
void remarkOn(const llvm::Function &F, const llvm::Twine &Message);

} // namespace dwell

#endif
