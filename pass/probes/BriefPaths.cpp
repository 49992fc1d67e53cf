#include "pass/probes/BriefPaths.h"

#include "llvm/ADT/DepthFirstIterator.h"
#include "llvm/ADT/SCCIterator.h"
#include "llvm/Analysis/BranchProbabilityInfo.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Operator.h"

#include "pass/support/Calls.h"

using namespace llvm;

namespace dwell {
namespace {

using BlockSet = SmallPtrSet<BasicBlock *, 8>;

/// The most instructions on a brief path.
const unsigned MaxLength = getenv("ML") ? atoi(getenv("ML")) : 100;
/// The most places at which a function is made current or is finished. Each
/// takes about 30 bytes.
const unsigned MaxCrossings = getenv("MC") ? atoi(getenv("MC")) : 4;
const double LeastLikelihood = getenv("MP") ? atof(getenv("MP")) : 0.3;
/// The back end copies or fills this much without a call.
constexpr uint64_t MaxInlineBytes = 64;

/// The back end may call a library for an operation on such a value.
bool isWiderThanRegisters(const Type &Of) {
  const Type &Scalar = *Of.getScalarType();
  return Scalar.isFP128Ty() ||
         (Scalar.isIntegerTy() && Scalar.getIntegerBitWidth() > 64);
}

bool becomesInstructions(const IntrinsicInst &Call) {
  if (const auto *Fill = dyn_cast<MemIntrinsic>(&Call)) {
    const auto *Bytes = dyn_cast<ConstantInt>(Fill->getLength());
    return Bytes && Bytes->getValue().ule(MaxInlineBytes);
  }
  switch (Call.getIntrinsicID()) {
  case Intrinsic::copysign:
  case Intrinsic::fabs:
  case Intrinsic::fmuladd:
  case Intrinsic::maxnum:
  case Intrinsic::minnum:
  case Intrinsic::prefetch:
  case Intrinsic::sqrt:
    return true;
  default:
    return Call.doesNotAccessMemory() &&
           (Call.getCalledFunction()->isTargetIntrinsic() ||
            none_of(Call.args(), [](const Value *Argument) {
              return Argument->getType()->isFPOrFPVectorTy();
            }));
  }
}

/// Whether \p I becomes no code.
bool isFree(const Instruction &I) {
  if (const auto *Intrinsic = dyn_cast<IntrinsicInst>(&I))
    return Intrinsic->isAssumeLikeIntrinsic();
  const auto *Call = dyn_cast<CallInst>(&I);
  if (Call && Call->isInlineAsm())
    return cast<InlineAsm>(Call->getCalledOperand())->getAsmString().empty();
  return isa<PHINode, GetElementPtrInst, AllocaInst, BitCastInst>(I);
}

bool mayCall(const Instruction &I) {
  if (const auto *Intrinsic = dyn_cast<IntrinsicInst>(&I))
    return !becomesInstructions(*Intrinsic);
  if (isa<CallBase>(I) || I.getOpcode() == Instruction::FRem)
    return true;
  const bool IsHard = I.isIntDivRem() || isa<FPMathOperator>(I) ||
                      isa<FPToSIInst, FPToUIInst, SIToFPInst, UIToFPInst,
                          FPExtInst, FPTruncInst, AtomicRMWInst>(I);
  return IsHard && (isWiderThanRegisters(*I.getType()) ||
                    isWiderThanRegisters(*I.getOperand(0)->getType()));
}

/// Returns more than MaxLength for a block that cannot be brief.
unsigned lengthOf(const BasicBlock &Block) {
  if (Block.isEHPad() || !isa<BranchInst, SwitchInst, ReturnInst>(Block.back()))
    return MaxLength + 1;
  unsigned Length = 0;
  for (const Instruction &I : Block)
    if (!isFree(I) && (mayCall(I) || ++Length > MaxLength))
      return MaxLength + 1;
  return Length;
}

/// Returns the blocks that are in no loop, each after all that it leads to.
SmallVector<BasicBlock *> blocksOutsideLoops(Function &F) {
  SmallVector<BasicBlock *> Found;
  for (auto Component = scc_begin(&F); !Component.isAtEnd(); ++Component)
    if (!Component.hasCycle())
      Found.push_back(Component->front());
  return Found;
}

BlockSet findBriefBlocks(Function &F) {
  const SmallVector<BasicBlock *> Order = blocksOutsideLoops(F);
  // The longest way from the entry through each block that may be brief.
  DenseMap<BasicBlock *, unsigned> Lengths;
  for (BasicBlock *Block : reverse(Order)) {
    bool IsReached = Block->isEntryBlock();
    unsigned Length = 0;
    for (BasicBlock *From : predecessors(Block))
      if (const auto Known = Lengths.find(From); Known != Lengths.end()) {
        IsReached = true;
        Length = std::max(Length, Known->second);
      }
    if (IsReached && (Length += lengthOf(*Block)) <= MaxLength)
      Lengths[Block] = Length;
  }
  BlockSet Brief;
  for (BasicBlock *Block : Order)
    if (Lengths.count(Block) &&
        (isa<ReturnInst>(Block->back()) ||
         any_of(successors(Block),
                [&](BasicBlock *Next) { return Brief.count(Next); })))
      Brief.insert(Block);
  return Brief;
}

/// Estimates how likely a call is to stay on a brief path, by the compiler's
/// usual guesses and the program's hints.
double likelihoodOf(Function &F, const BlockSet &Brief) {
  const DominatorTree Dominators(F);
  const LoopInfo Loops(Dominators);
  const BranchProbabilityInfo Branches(F, Loops);
  DenseMap<const BasicBlock *, double> ToReturn;
  for (BasicBlock *Block : blocksOutsideLoops(F)) {
    if (!Brief.count(Block))
      continue;
    double Sum = succ_empty(Block);
    for (unsigned I = 0; I != succ_size(Block); ++I)
      Sum += ToReturn.lookup(Block->getTerminator()->getSuccessor(I)) *
             Branches.getEdgeProbability(Block, I).getNumerator() /
             BranchProbability::getDenominator();
    ToReturn[Block] = Sum;
  }
  if (getenv("SAY")) errs() << "P " << int(100*ToReturn[&F.getEntryBlock()]) << " " << F.getName() << "\n";
  return ToReturn[&F.getEntryBlock()];
}

/// No probe can be put on the edges of these.
bool hasFixedEdges(const Function &F) {
  return any_of(F, [](const BasicBlock &Block) {
    return isa<IndirectBrInst, CallBrInst>(Block.back());
  });
}

} // namespace

BriefPaths BriefPaths::of(Function &F) {
  BriefPaths Found;
  if (F.hasOptNone() || isSanitized(F) ||
      lengthOf(F.getEntryBlock()) > MaxLength || hasFixedEdges(F))
    return {};
  Found.Blocks = findBriefBlocks(F);
  if (Found.empty())
    return {};

  if (likelihoodOf(F, Found.Blocks) < LeastLikelihood)
    return {};

  df_iterator_default_set<BasicBlock *> CanReturn;
  for (BasicBlock &Block : F)
    if (isa<ReturnInst>(Block.back()))
      for ([[maybe_unused]] BasicBlock *Each :
           inverse_depth_first_ext(&Block, CanReturn))
        ;
  for (BasicBlock &Block : F) {
    const bool IsBrief = Found.Blocks.count(&Block);
    // A block that only says it cannot be reached has no code.
    if (isa<UnreachableInst>(Block.front()) ||
        all_of(predecessors(&Block), [&](BasicBlock *From) {
          return Found.Blocks.count(From) == IsBrief;
        }))
      continue;
    (IsBrief                   ? Found.Returns
     : CanReturn.count(&Block) ? Found.Exits
                               : Found.DeadEnds)
        .push_back(&Block);
  }
  if (getenv("SAY")) errs() << "C " << Found.Exits.size() <<"+"<< Found.Returns.size() << " " << F.getName() << "\n";
  if (Found.Exits.size() + Found.Returns.size() > MaxCrossings)
    return {};
  return Found;
}

} // namespace dwell
