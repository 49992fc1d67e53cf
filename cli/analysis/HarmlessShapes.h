// Recognises counts that are at most n log n in the long run, but that can look
// like a higher power at a few sizes: those of storage that doubles when it is
// full, and those of an algorithm that makes a few passes over its input.

#ifndef DWELL_CLI_ANALYSIS_HARMLESSSHAPES_H
#define DWELL_CLI_ANALYSIS_HARMLESSSHAPES_H

#include "llvm/ADT/ArrayRef.h"

namespace dwell {

/// \p Sizes ascend, and each has one of \p Values, which are above 0.
bool hasHarmlessShape(llvm::ArrayRef<double> Sizes,
                      llvm::ArrayRef<double> Values);

} // namespace dwell

#endif
