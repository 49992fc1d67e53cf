// Finds the sibling calls that may come round to their own function.

#ifndef DWELL_PASS_PROBES_SIBLINGCYCLES_H
#define DWELL_PASS_PROBES_SIBLINGCYCLES_H

#include "llvm/IR/Instructions.h"

namespace dwell {

/// A call that the back end could turn into a jump, were it not for probes.
struct SiblingCall {
  llvm::CallBase *Call;
  /// What runs from the call to the return, phis and branches included.
  llvm::SmallVector<llvm::Instruction *, 8> Rest;
};

/// A call to code that \p M cannot see is taken to reach each function of the
/// call's type that such code could call.
std::vector<SiblingCall> findSiblingCycles(llvm::Module &M);

} // namespace dwell

#endif
