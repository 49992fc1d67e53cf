#include "pass/probes/BriefPaths.h"

#include "llvm/ADT/SCCIterator.h"
#include "llvm/Analysis/BlockFrequencyInfo.h"
#include "llvm/Analysis/BranchProbabilityInfo.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Operator.h"

#include "pass/probes/ProbeBuilder.h"
#include "pass/support/Calls.h"

using namespace llvm;

namespace dwell {
namespace {

using BlockSet = SmallPtrSet<BasicBlock *, 8>;

/// The most instructions on a brief path.
constexpr unsigned MaxLength = 100;
/// A call that leaves its brief path costs half as much again as it would have
/// without one, and a call that stays costs half. This is the most departures
/// that a call may be expected to make.
constexpr double MostDepartures = 0.55;
/// A crossing is rare if fewer calls than this are expected to use it.
constexpr double RareShare = 0.005;
/// The most crossings that are not rare. Each takes about 45 bytes.
constexpr unsigned MaxCrossings = 6;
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

/// Whether \p I becomes none of the program's code.
bool isFree(const Instruction &I) {
  if (const auto *Intrinsic = dyn_cast<IntrinsicInst>(&I))
    return Intrinsic->isAssumeLikeIntrinsic();
  if (countsWork(I))
    return true;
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

/// Leaves out the blocks for which \p IsExcluded holds.
BlockSet findBriefBlocks(Function &F,
                         function_ref<bool(const BasicBlock &)> IsExcluded) {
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
    if (!IsReached || IsExcluded(*Block))
      continue;
    Length += lengthOf(*Block);
    if (Length <= MaxLength)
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

/// No probe can be put on the edges of these.
bool hasFixedEdges(const Function &F) {
  return any_of(F, [](const BasicBlock &Block) {
    return isa<IndirectBrInst, CallBrInst>(Block.back());
  });
}

/// Weighs a choice of brief blocks by the compiler's guesses of where calls go,
/// which follow the program's hints.
class Planner {
public:
  explicit Planner(Function &F)
      : F(F), Dominators(F), Loops(Dominators), Branches(F, Loops),
        Frequencies(F, Branches, Loops) {}

  /// Returns nothing if \p Blocks would not pay.
  BriefPaths planFor(BlockSet Blocks) {
    BriefPaths Plan = {std::move(Blocks), {}};
    Departures.clear();
    double AllDepartures = 0;
    unsigned Frequent = 0;
    for (BasicBlock &Block : F) {
      const bool IsBrief = Plan.Blocks.count(&Block);
      BlockSet Others;
      for (BasicBlock *From : predecessors(&Block))
        if (Plan.Blocks.count(From) != IsBrief)
          Others.insert(From);
      // A block that only says it cannot be reached has no code.
      if (Others.empty() || isa<UnreachableInst>(Block.front()))
        continue;
      const double Share = shareOfCalls(Others, Block);
      Plan.Crossings.push_back({&Block, Share < RareShare});
      Frequent += Share >= RareShare;
      if (!IsBrief) {
        AllDepartures += Share;
        if (Share >= RareShare)
          Departures.push_back(&Block);
      }
    }
    if (AllDepartures > MostDepartures || Frequent > MaxCrossings)
      return {};
    return Plan;
  }

  /// After a plan has failed, tries one that departs once, at the last block
  /// through which all of its departures went.
  BriefPaths planForEarlyExits() {
    BasicBlock *Common = nullptr;
    for (BasicBlock *Each : Departures)
      Common =
          Common ? Dominators.findNearestCommonDominator(Common, Each) : Each;
    if (Departures.size() < 2 || Common->isEntryBlock())
      return {};
    return planFor(findBriefBlocks(
        F, [&](const BasicBlock &Block) { return &Block == Common; }));
  }

private:
  double shareOfCalls(const BlockSet &Sources, const BasicBlock &Target) const {
    BlockFrequency Sum(0);
    for (const BasicBlock *From : Sources)
      Sum += Frequencies.getBlockFreq(From) *
             Branches.getEdgeProbability(From, &Target);
    return static_cast<double>(Sum.getFrequency()) /
           static_cast<double>(
               Frequencies.getBlockFreq(&F.getEntryBlock()).getFrequency());
  }

  Function &F;
  DominatorTree Dominators;
  LoopInfo Loops;
  BranchProbabilityInfo Branches;
  BlockFrequencyInfo Frequencies;
  /// Where the last plan often left the brief blocks.
  SmallVector<BasicBlock *, 4> Departures;
};

} // namespace

BriefPaths BriefPaths::of(Function &F) {
  if (F.hasOptNone() || isSanitized(F) ||
      lengthOf(F.getEntryBlock()) > MaxLength || hasFixedEdges(F))
    return {};
  BlockSet Blocks =
      findBriefBlocks(F, [](const BasicBlock &) { return false; });
  if (Blocks.empty() || Blocks.size() == F.size())
    return {std::move(Blocks), {}};
  Planner Weigher(F);
  BriefPaths Plan = Weigher.planFor(std::move(Blocks));
  return Plan.empty() ? Weigher.planForEarlyExits() : Plan;
}

} // namespace dwell
