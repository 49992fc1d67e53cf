#include "pass/work/LoopCounts.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/PromoteMemToReg.h"

#include "pass/probes/ProbeBuilder.h"

using namespace llvm;

namespace dwell {
namespace {

/// More would push the loop's own values out of their registers.
constexpr unsigned MostCounts = 4;

/// Returns nothing unless all of them can move. A dump that is written while
/// the loop runs then lacks the loop's trips, but its counters still agree.
SmallVector<CallInst *> movableAdditions(const Loop &Tight) {
  SmallVector<CallInst *> Found;
  for (BasicBlock *Block : Tight.blocks()) {
    if (!isa<BranchInst, SwitchInst>(Block->back()))
      return {};
    for (Instruction &I : *Block)
      if (isPlaceholder(I, placeholder::AddWork))
        Found.push_back(cast<CallInst>(&I));
      else if (const auto *Call = dyn_cast<CallBase>(&I);
               Call && !isa<IntrinsicInst>(Call))
        return {};
  }
  if (Found.size() > MostCounts || Tight.hasNoExitBlocks())
    return {};
  return Found;
}

/// Returns a block on the way to each exit of the loop that only it leads to.
SmallVector<BasicBlock *> ownExitsOf(Loop &Tight, DominatorTree &Dominators,
                                     LoopInfo &Loops) {
  SmallVector<BasicBlock *> Exits;
  Tight.getUniqueExitBlocks(Exits);
  for (BasicBlock *&Exit : Exits) {
    SmallSetVector<BasicBlock *, 4> Inside;
    bool IsShared = false;
    for (BasicBlock *From : predecessors(Exit))
      if (Tight.contains(From))
        Inside.insert(From);
      else
        IsShared = true;
    if (IsShared)
      Exit = SplitBlockPredecessors(Exit, Inside.getArrayRef(), ".counted",
                                    &Dominators, &Loops);
  }
  return Exits;
}

AllocaInst *moveOut(CallInst &Addition, const Loop &Tight,
                    ArrayRef<BasicBlock *> Exits) {
  IRBuilder<> Builder(&Addition.getFunction()->getEntryBlock().front());
  Type *Count = Builder.getInt64Ty();
  AllocaInst *SoFar = Builder.CreateAlloca(Count);
  for (BasicBlock *From : predecessors(Tight.getHeader()))
    if (!Tight.contains(From))
      IRBuilder<>(From->getTerminator())
          .CreateStore(Builder.getInt64(0), SoFar);
  Builder.SetInsertPoint(&Addition);
  Builder.CreateStore(Builder.CreateAdd(Builder.CreateLoad(Count, SoFar),
                                        Addition.getArgOperand(1)),
                      SoFar);
  for (BasicBlock *Exit : Exits) {
    ProbeBuilder After(&*Exit->getFirstInsertionPt());
    After.addWork(Addition.getArgOperand(0), After.CreateLoad(Count, SoFar));
  }
  Addition.eraseFromParent();
  return SoFar;
}

} // namespace

void countLoopsInRegisters(Function &F) {
  if (F.hasOptNone())
    return;
  DominatorTree Dominators(F);
  LoopInfo Loops(Dominators);
  SmallVector<AllocaInst *> Counts;
  for (Loop *Each : Loops.getLoopsInPreorder()) {
    if (!Each->isInnermost())
      continue;
    const SmallVector<CallInst *> Additions = movableAdditions(*Each);
    if (Additions.empty())
      continue;
    const SmallVector<BasicBlock *> Exits =
        ownExitsOf(*Each, Dominators, Loops);
    for (CallInst *Addition : Additions)
      Counts.push_back(moveOut(*Addition, *Each, Exits));
  }
  PromoteMemToReg(Counts, Dominators);
}

} // namespace dwell
