#include "pass/work/WorkCounter.h"

#include "llvm/ADT/DepthFirstIterator.h"
#include "llvm/Analysis/BlockFrequencyInfo.h"
#include "llvm/Analysis/BranchProbabilityInfo.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/Dominators.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

#include "pass/probes/BodyProbes.h"
#include "pass/rules/Attributes.h"
#include "pass/support/Calls.h"
#include "pass/work/LoopCounts.h"

using namespace llvm;

namespace dwell {
namespace {

/// A counter between two blocks that have other edges needs a block, and so a
/// jump, of its own.
constexpr double CostWithJump = 1.5;

/// Whether a block can be put on the edges that leave \p From.
bool canSplitAfter(const BasicBlock &From) {
  return isa<BranchInst, SwitchInst>(From.back());
}

/// Returns the line that \p I counts on. Code that the optimiser merged from
/// several lines has none, and takes that of the code \p Before it.
const DILocation *lineOf(const Instruction &I, const DILocation *Before) {
  const DILocation *Own = I.getDebugLoc();
  return Own && Own->getLine() ? Own : Before;
}

const DILocation *firstLineOf(const BasicBlock &Block) {
  for (const Instruction &I : Block)
    if (const DILocation *Own = lineOf(I, nullptr);
        Own && !I.isDebugOrPseudoInst())
      return Own;
  DISubprogram *Source = Block.getParent()->getSubprogram();
  return Source
             ? DILocation::get(Block.getContext(), Source->getLine(), 0, Source)
             : nullptr;
}

/// Cuts each block into *pieces*, after each call that may not return. A piece
/// is an edge of the function's Flow, and such a call is a way out of the
/// function and in again. So the counters agree whenever the function is in
/// one.
class FunctionCounter {
public:
  FunctionCounter(Function &F, const Weights &Weigher,
                  const CallEffects &Effects, const Library &Known,
                  bool KeepTailCalls)
      : F(F), Weigher(Weigher), Effects(Effects), Known(Known),
        OwnStart(F.hasFnAttribute(attr::Wrapped) && !isCoroutine()
                     ? firstProbeOf(F)
                     : nullptr) {
    if (KeepTailCalls)
      giveSiblingCallsTheirReturns(F);
    for (Instruction *Exit : findExits(F, /*KeepTailCalls=*/true))
      Exits.insert(ownFinishBefore(*Exit));
  }

  void run(WorkMaps &Maps) {
    buildFlow();
    FlowPlan Plan = Graph.plan();
    for (Charge &Each : Charges)
      Each.Value = Plan.ValueOf[Each.Value];
    const WorkMapRef Map = Maps.add(F, Plan, Charges);

    addCounters(Plan);
    // Checks are added later, so that they come before a counter in one place.
    for (Instruction *Each : Switches) {
      auto *Call = dyn_cast<CallBase>(Each);
      // After a second return, the registers may hold anything.
      ProbeBuilder(Call ? afterReturnOf(*Call) : Each->getNextNode())
          .checkTally(Call && returnsTwice(*Call) ? Expansion::SlowPath
                                                  : Expansion::Inline);
    }
    findTallyAtEntry(Map);
  }

private:
  /// Where the counter of an edge of the Flow would be.
  struct Place {
    /// The counter comes before it, or on its edge to Successor.
    Instruction *End;
    BasicBlock *Successor = nullptr;
    /// Null to count 1.
    Value *Amount = nullptr;
  };

  /// A coroutine has no StartCall. It starts in the context of its resumer.
  bool isCoroutine() const { return F.hasFnAttribute(attr::Coroutine); }

  /// In a function that has its probes already, the code after its FinishCall
  /// counts before that, in the function's own context.
  Instruction *ownFinishBefore(Instruction &Exit) const {
    for (Instruction *At = Exit.getPrevNode();
         OwnStart && Exit.isTerminator() && At && !isProgramsCall(*At);
         At = At->getPrevNode())
      if (isProbe(*At))
        return At;
    return &Exit;
  }

  unsigned addEdge(unsigned From, unsigned To, double Cost, bool IsWanted,
                   Place Where) {
    Places.push_back(Where);
    return Graph.addEdge(From, To, Cost, IsWanted);
  }

  void buildFlow() {
    const DominatorTree Dominators(F);
    const LoopInfo Loops(Dominators);
    const BranchProbabilityInfo Branches(F, Loops);
    const BlockFrequencyInfo Frequencies(F, Branches, Loops);
    // Blocks that cannot be reached get no node.
    DenseMap<const BasicBlock *, unsigned> Starts;
    for (const BasicBlock *Block : depth_first(&F))
      Starts[Block] = Graph.addNode();
    Graph.merge(Flow::Outside, Starts[&F.getEntryBlock()]);
    for (BasicBlock &Block : F) {
      if (!Starts.count(&Block))
        continue;
      const auto Frequency =
          static_cast<double>(Frequencies.getBlockFreq(&Block).getFrequency());
      const unsigned End = addPieces(Block, Starts[&Block], Frequency);
      SmallPtrSet<BasicBlock *, 4> Seen;
      for (BasicBlock *Next : successors(&Block)) {
        if (!Seen.insert(Next).second)
          continue;
        if (!canSplitAfter(Block) || Block.getUniqueSuccessor() ||
            Next->getUniquePredecessor()) {
          Graph.merge(End, Starts[Next]);
          continue;
        }
        const BranchProbability Share =
            Branches.getEdgeProbability(&Block, Next);
        addEdge(End, Starts[Next],
                CostWithJump * Frequency * Share.getNumerator() /
                    BranchProbability::getDenominator(),
                /*IsWanted=*/false, {Block.getTerminator(), Next});
      }
    }
    for (const auto &[Call, Line] : Calls)
      if (Value *Amount = Known.addSizedWork(*Call)) {
        auto *Last = dyn_cast<Instruction>(Amount);
        const unsigned Edge =
            addEdge(Flow::Outside, Flow::Outside, 0, /*IsWanted=*/true,
                    {Last ? Last->getNextNode() : Call, nullptr, Amount});
        Charges.push_back({Line, Edge, 1, 0});
      }
  }

  /// Returns the node at the end of \p Block. Until the Flow has been planned,
  /// the value of a charge is its edge.
  unsigned addPieces(BasicBlock &Block, unsigned From, double Frequency) {
    size_t FirstCharge = Charges.size();
    auto EndPiece = [&](Instruction &End, unsigned To) {
      addEdge(std::exchange(From, To), To, Frequency,
              std::exchange(FirstCharge, Charges.size()) != Charges.size(),
              {&End});
    };
    const DILocation *Line = firstLineOf(Block);
    Instruction *Exit = nullptr;
    for (Instruction &I : Block) {
      if (const unsigned Weight = Weigher.of(I)) {
        Line = lineOf(I, Line);
        Charges.push_back({Line, static_cast<unsigned>(Places.size()), Weight,
                           isProgramsCall(I)});
      }
      auto *Call = dyn_cast<CallBase>(&I);
      if (Call)
        Calls.emplace_back(Call, Line);
      if (!Exit && Exits.contains(&I))
        Exit = &I;
      if (Exit || Call == OwnStart || !Call) {
        if (isa<LandingPadInst>(I))
          Switches.push_back(&I);
        continue;
      }
      const CallEffect Effect = Effects.of(*Call);
      if (Effect == CallEffect::MaySwitch)
        Switches.push_back(Call);
      if (Effect != CallEffect::Returns || isa<InvokeInst>(I) ||
          Call->doesNotReturn())
        EndPiece(I, Flow::Outside);
    }
    if (!isa<InvokeInst>(Block.back()))
      EndPiece(Exit ? *Exit : Block.back(),
               succ_empty(&Block) ? Flow::Outside : Graph.addNode());
    return From;
  }

  void addCounters(const FlowPlan &Plan) {
    for (unsigned Counter = 0; Counter != Plan.Counters.size(); ++Counter) {
      auto [End, Successor, Amount] = Places[Plan.Counters[Counter]];
      if (Successor)
        End = SplitBlockPredecessors(Successor, {End->getParent()}, ".counted")
                  ->getTerminator();
      ProbeBuilder Builder(End);
      Builder.addWork(Builder.getInt32(Counter),
                      Amount ? Amount : Builder.getInt64(1));
    }
  }

  /// The tally is found by the function's window, so whatever counts before its
  /// first probe must wait until then.
  void findTallyAtEntry(WorkMapRef Map) {
    Instruction *First = OwnStart ? OwnStart->getNextNode() : afterArguments(F);
    BasicBlock &Entry = F.getEntryBlock();
    SmallVector<Instruction *> TooEarly;
    for (Instruction &I : make_range(Entry.begin(), First->getIterator()))
      if (countsWork(I))
        TooEarly.push_back(&I);
    ProbeBuilder Builder(First);
    Builder.SetCurrentDebugLocation({});
    Builder.findTally(Map.Map, Map.Hash,
                      isCoroutine() ? Expansion::SlowPath : Expansion::Inline);
    for (Instruction *Each : TooEarly)
      Each->moveBefore(Entry, First->getIterator());
  }

  Function &F;
  const Weights &Weigher;
  const CallEffects &Effects;
  const Library &Known;
  /// Null unless the function has its probes already.
  CallInst *OwnStart;
  /// No counter may come after one of these. What follows it counts before it.
  SmallPtrSet<Instruction *, 4> Exits;

  Flow Graph;
  std::vector<Place> Places;
  std::vector<Charge> Charges;
  SmallVector<std::pair<CallBase *, const DILocation *>> Calls;
  /// The calls and landing pads after which another context may be current.
  SmallVector<Instruction *> Switches;
};

} // namespace

void WorkCounter::count(Function &F, const TargetTransformInfo &Target,
                        bool KeepTailCalls) {
  const Weights Weigher(F, Target, Known);
  FunctionCounter(F, Weigher, Effects, Known, KeepTailCalls).run(Maps);
  countLoopsInRegisters(F);
}

} // namespace dwell
