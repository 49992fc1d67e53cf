#include "pass/work/Weights.h"

#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"

#include "pass/probes/ProbeBuilder.h"
#include "pass/support/Calls.h"
#include "pass/support/Compat.h"

using namespace llvm;

namespace dwell {
namespace {

// A change to any of these takes a new WeightsVersion.
constexpr unsigned SwitchWeight = 4;
/// It stands for the registers that a function which calls saves and restores.
constexpr unsigned ReturnWithFrameWeight = 10;

} // namespace

bool isProgramsCall(const Instruction &I) {
  const auto *Call = dyn_cast<CallBase>(&I);
  return Call && !isa<IntrinsicInst>(Call) && !Call->isInlineAsm() &&
         !isAddedByPass(I);
}

Weights::Weights(const Function &F, const TargetTransformInfo &Target,
                 const Library &Known)
    : Target(Target), Known(Known),
      MakesCalls(any_of(instructions(F), isProgramsCall)) {}

unsigned Weights::of(const Instruction &I) const {
  if (I.isDebugOrPseudoInst() || isAddedByPass(I) ||
      isa<PHINode, LandingPadInst, ResumeInst, UnreachableInst>(I))
    return 0;
  if (isa<SwitchInst>(I))
    return SwitchWeight;
  if (isa<ReturnInst>(I))
    return MakesCalls ? ReturnWithFrameWeight : 1;
  const auto *Call = dyn_cast<CallBase>(&I);
  if (isa<MemIntrinsic>(I))
    return Known.weightOf(*Call);
  if (isProgramsCall(I))
    return 1 + Call->arg_size() + Known.weightOf(*Call);
  const InstructionCost Cost =
      Target.getInstructionCost(&I, TargetTransformInfo::TCK_CodeSize);
  return Cost.isValid() ? std::max<int64_t>(valueOf(Cost), 0) : 1;
}

} // namespace dwell
