// Expands the placeholders that count work into the code that rt/abi/WorkMap.h
// describes.

#ifndef DWELL_PASS_LOWERING_WORKLOWERING_H
#define DWELL_PASS_LOWERING_WORKLOWERING_H

#include "pass/lowering/Emitter.h"

namespace dwell {

/// \p F must still have the placeholder of its first probe.
void lowerWork(llvm::Function &F, const Linking &How);

} // namespace dwell

#endif
