// Adds the counters of --dwell-count=work to optimised functions, as
// placeholders. docs/counting-work.md gives the method.

#ifndef DWELL_PASS_WORK_WORKCOUNTER_H
#define DWELL_PASS_WORK_WORKCOUNTER_H

#include "pass/work/CallEffects.h"
#include "pass/work/Weights.h"
#include "pass/work/WorkMaps.h"

namespace dwell {

class WorkCounter {
public:
  /// It must see \p M before any function has got its last probes.
  WorkCounter(llvm::Module &M, SourceFiles &Files)
      : Known(M), Effects(M, Known), Maps(M, Files) {}

  /// Call it before \p F gets its last probes, which then weigh nothing.
  void count(llvm::Function &F, const llvm::TargetTransformInfo &Target,
             bool KeepTailCalls);

  void finish() { Maps.finish(); }

private:
  Library Known;
  CallEffects Effects;
  WorkMaps Maps;
};

} // namespace dwell

#endif
