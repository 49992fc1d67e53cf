// The work of one instruction: an estimate of the machine instructions that it
// runs. docs/counting-work.md lists the weights.

#ifndef DWELL_PASS_WORK_WEIGHTS_H
#define DWELL_PASS_WORK_WEIGHTS_H

#include "pass/work/Library.h"

namespace llvm {
class Instruction;
class TargetTransformInfo;
} // namespace llvm

namespace dwell {

/// Whether \p I is a call that the program makes, and neither a probe, assembly
/// nor an operation that the compiler knows.
bool isProgramsCall(const llvm::Instruction &I);

class Weights {
public:
  Weights(const llvm::Function &F, const llvm::TargetTransformInfo &Target,
          const Library &Known);

  unsigned of(const llvm::Instruction &I) const;

private:
  const llvm::TargetTransformInfo &Target;
  const Library &Known;
  bool MakesCalls;
};

} // namespace dwell

#endif
