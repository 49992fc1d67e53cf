#include "pass/work/CallEffects.h"

#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"

#include "pass/probes/ProbeBuilder.h"
#include "pass/support/Calls.h"
#include "rt/abi/Allocators.h"

using namespace llvm;

namespace dwell {
namespace {

bool crashes(const Function &F) {
  constexpr StringLiteral Names[] = {
      "abort", "__assert_fail", "__clang_call_terminate", "_ZSt9terminatev"};
  return is_contained(Names, F.getName());
}

} // namespace

CallEffects::CallEffects(const Module &M, const Library &Known) : Known(Known) {
  SmallVector<const Function *> Changed;
  for (const Function &F : M)
    if (!F.isDeclaration() && !F.isInterposable() && !crashes(F) &&
        !F.hasFnAttribute(Attribute::Naked))
      Defined[&F] = CallEffect::Returns;
  auto Raise = [&](const CallBase &Call) {
    const auto Caller = Defined.find(Call.getFunction());
    // A function leaves the context as it found it, whatever probes it has.
    if (const CallEffect Effect = of(Call);
        Caller != Defined.end() && Effect > Caller->second && !isProbe(Call)) {
      Caller->second = Effect;
      Changed.push_back(Caller->first);
    }
  };
  for (const Function &F : M)
    for (const Instruction &I : instructions(F))
      if (const auto *Call = dyn_cast<CallBase>(&I))
        Raise(*Call);
  while (!Changed.empty())
    for (const User *Each : Changed.pop_back_val()->users())
      if (const auto *Call = dyn_cast<CallBase>(Each))
        Raise(*Call);
}

CallEffect CallEffects::of(const CallBase &Call) const {
  if (Call.isInlineAsm())
    return CallEffect::Returns;
  const Function *Callee = Call.getCalledFunction();
  if (!Callee || returnsTwice(Call) || isProbe(Call))
    return CallEffect::MaySwitch;
  if (crashes(*Callee))
    return CallEffect::Returns;
  if (Call.doesNotReturn())
    return CallEffect::MayNotReturn;
  if (const auto Found = Defined.find(Callee); Found != Defined.end())
    return Found->second;
  const bool IsPlain = Callee->isIntrinsic() ||
                       abi::isAllocator(symbolOf(*Callee)) ||
                       (Known.has(*Callee) && Callee->willReturn());
  return !IsPlain              ? CallEffect::MaySwitch
         : Call.doesNotThrow() ? CallEffect::Returns
                               : CallEffect::MayNotReturn;
}

} // namespace dwell
