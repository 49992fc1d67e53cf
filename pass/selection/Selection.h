// Decides which probes each function gets, and records that in its attributes.
// Selection changes no instruction.

#ifndef DWELL_PASS_SELECTION_SELECTION_H
#define DWELL_PASS_SELECTION_SELECTION_H

#include "pass/rules/Rules.h"
#include "pass/support/SourceFiles.h"

namespace llvm {
class Module;
} // namespace llvm

namespace dwell {

/// Applies the source's marks and \p Chosen to every function that they have
/// not been applied to yet.
void selectFunctions(llvm::Module &M, const Rules &Chosen, SourceFiles &Files);

} // namespace dwell

#endif
