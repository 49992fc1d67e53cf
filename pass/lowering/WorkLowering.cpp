#include "pass/lowering/WorkLowering.h"

#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/MDBuilder.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/PromoteMemToReg.h"

#include "pass/support/Calls.h"
#include "rt/abi/WorkMap.h"

using namespace llvm;

namespace dwell {
namespace {

using abi::Tally;

class WorkExpander : Emitter {
public:
  /// \p Own holds the function's tally, and \p Map is its work map.
  WorkExpander(CallInst &Placeholder, const Linking &How, AllocaInst &Own,
               Value *Map)
      : Emitter(Placeholder, How), Own(Own), Map(Map) {}

  void run() {
    if (is(placeholder::AddWork))
      add();
    else if (is(placeholder::CheckTally))
      check();
    else
      find();
    Placeholder.eraseFromParent();
  }

private:
  void askRuntime(Value *Window) {
    CreateStore(
        callSlowPath(DWELL_SYMBOL_NAME(DWELL_TALLY), {Map, Window}).Caller,
        &Own);
  }

  /// Leaves the builder in a branch that is taken if \p A and \p B differ.
  void ifDifferent(Value *A, Value *B) {
    SetInsertPoint(SplitBlockAndInsertIfThen(
        CreateICmpNE(A, B), &Placeholder, /*Unreachable=*/false,
        MDBuilder(getContext()).createBranchWeights(1, 1 << 20)));
  }

  void find() {
    if (Placeholder.hasFnAttr(placeholder::SlowPath))
      return askRuntime(ConstantPointerNull::get(Pointer));
    Value *Window = CreateExtractValue(firstProbeOf(*Own.getFunction()), 1);
    if (IsInline) {
      Value *Last = load(Window, abi::TallyInWindow, Pointer);
      CreateStore(Last, &Own);
      ifDifferent(load(Last, offsetof(Tally, MapHash), getInt64Ty()),
                  argument(1));
    }
    askRuntime(Window);
  }

  void check() {
    if (IsInline) {
      Value *Current = loadWord(threadWords(/*Anew=*/true),
                                offsetof(abi::ThreadWords, Current), Pointer);
      ifDifferent(
          load(CreateLoad(Pointer, &Own), offsetof(Tally, Window), Pointer),
          Current);
    }
    askRuntime(ConstantPointerNull::get(Pointer));
  }

  void add() {
    const uint64_t Index = cast<ConstantInt>(argument(0))->getZExtValue();
    count(field(CreateLoad(Pointer, &Own),
                sizeof(Tally) + Index * sizeof(uint64_t), getInt64Ty()),
          argument(1));
  }

  AllocaInst &Own;
  Value *Map;
};

} // namespace

void lowerWork(Function &F, const Linking &How) {
  SmallVector<CallInst *> Calls;
  Value *Map = nullptr;
  for (Instruction &I : instructions(F))
    if (countsWork(I)) {
      Calls.push_back(cast<CallInst>(&I));
      if (isPlaceholder(I, placeholder::FindTally))
        Map = Calls.back()->getArgOperand(0);
    }
  if (!Map)
    return;
  AllocaInst *Own =
      IRBuilder<>(&F.getEntryBlock().front()).CreateAlloca(Map->getType());
  // In reverse order, each split of a block moves few instructions.
  for (CallInst *Call : reverse(Calls))
    WorkExpander(*Call, How, *Own, Map).run();
  DominatorTree Dominators(F);
  PromoteMemToReg(Own, Dominators);
}

} // namespace dwell
