// Expands the placeholders of probes/ProbeBuilder.h into the code that
// rt/abi/Probes.h describes.

#ifndef DWELL_PASS_LOWERING_LOWERING_H
#define DWELL_PASS_LOWERING_LOWERING_H

#include "pass/support/Compiler.h"

namespace llvm {
class Module;
} // namespace llvm

namespace dwell {

/// Whether the runtime exists for the module's target.
bool isSupportedTarget(const llvm::Module &M);

/// Whether \p M is a program's part whatever its author meant: it is not
/// compiled as a library's, and it has `main` or code that linkers refuse in a
/// library. Other code for a PIE does link into one, and builds rely on that.
bool isBoundToProgram(const llvm::Module &M);

/// \p MayBeInlined says that LTO is still to come.
void lowerPlaceholders(llvm::Module &M, const Compiler &Host, bool MayBeInlined,
                       bool IsForProgram);

} // namespace dwell

#endif
