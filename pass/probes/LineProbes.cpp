// Whether a probe counts a hit can depend on which line control came from, so
// the function keeps its last line in a variable. The optimiser usually removes
// that variable.

#include "pass/probes/LineProbes.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/Dominators.h"

#include "pass/probes/BodyProbes.h"
#include "pass/probes/SourceLines.h"
#include "pass/support/Compat.h"

using namespace llvm;

namespace dwell {
namespace {

/// The start of a run of instructions on one line.
struct LineStart {
  Instruction *First;
  unsigned Line;
  enum : uint8_t { Hit, NoHit, HitIfFromElsewhere } Counts;
};

class LineProber {
public:
  LineProber(Function &F, SiteTable &Sites, bool WholeLoops)
      : F(F), Sites(Sites), Lines(F, Sites.files()), Dominators(F),
        Loops(Dominators), WholeLoops(WholeLoops) {}

  void run() {
    for (BasicBlock *Block : ReversePostOrderTraversal<Function *>(&F))
      if (!continuesStatement(*Block))
        findStarts(*Block);

    IRBuilder<> Entry(afterAllocas(F));
    Entry.SetCurrentDebugLocation({});
    Own = Entry.CreateAlloca(bytePointer(F.getContext()));
    LastLine = Entry.CreateAlloca(Entry.getInt32Ty());
    Entry.CreateStore(Entry.getInt32(0), LastLine);
    if (!WholeLoops)
      for (Loop *Each : Loops.getLoopsInPreorder())
        watchRounds(*Each, Entry);
    for (auto &[Block, Starts] : StartsByBlock)
      for (const LineStart &Start : Starts)
        emit(Start, *Block);

    Instruction *Window = wrapBody(F, Sites, Wrapping::Early);
    Entry.SetInsertPoint(Window->getNextNode());
    Entry.CreateStore(Window, Own);
  }

private:
  /// Whether \p Block only follows a call that can throw. The IR starts a new
  /// block there, but the source has no branch.
  static bool continuesStatement(const BasicBlock &Block) {
    const BasicBlock *From = Block.getSinglePredecessor();
    return From && continuationOf(*From) == &Block;
  }

  static BasicBlock *continuationOf(const BasicBlock &Block) {
    const auto *Invoke = dyn_cast<InvokeInst>(Block.getTerminator());
    return Invoke && Invoke->getNormalDest()->getSinglePredecessor()
               ? Invoke->getNormalDest()
               : nullptr;
  }

  unsigned lineOf(const Instruction &I) {
    const BasicBlock *Block = I.getParent();
    if (!WholeLoops)
      return Lines.of(I);
    if (Loops.getLoopFor(Block))
      return 0;
    const BasicBlock *Next = Block->getSingleSuccessor();
    const Loop *Entered =
        I.isTerminator() && Next ? Loops.getLoopFor(Next) : nullptr;
    return Entered ? Lines.of(Entered->getStartLoc()) : Lines.of(I);
  }

  /// Records where lines start in \p Head and the blocks that continue it.
  /// Control goes back and forth between the lines of a long statement, but
  /// each of them counts one hit.
  void findStarts(BasicBlock &Head) {
    SmallDenseSet<unsigned, 8> Seen;
    unsigned Current = 0;
    for (BasicBlock *Block = &Head; Block; Block = continuationOf(*Block)) {
      // Nothing may come between such a call and its return.
      const Instruction *Jump = Block->getTerminatingMustTailCall();
      for (Instruction &I : *Block) {
        if (const unsigned Line = lineOf(I); Line && Line != Current) {
          const auto Counts = !Seen.insert(Line).second ? LineStart::NoHit
                              : Current                 ? LineStart::Hit
                                        : LineStart::HitIfFromElsewhere;
          StartsByBlock[Block].push_back({&I, Line, Counts});
          Current = Line;
        }
        if (&I == Jump)
          break;
      }
    }
  }

  /// Gives a loop a flag that says whether control has stayed on its first line
  /// since the last iteration began. Such an iteration counts as a hit too.
  void watchRounds(Loop &Each, IRBuilder<> &Entry) {
    const auto Found = StartsByBlock.find(Each.getHeader());
    if (Found == StartsByBlock.end())
      return;
    const unsigned Line = Found->second.front().Line;
    Value *Stayed = Entry.CreateAlloca(Entry.getInt1Ty());
    StayedOnLine[&Each] = {Stayed, Line};
    for (BasicBlock *From : predecessors(Each.getHeader()))
      if (!Each.contains(From))
        IRBuilder<>(From->getTerminator())
            .CreateStore(Entry.getFalse(), Stayed);
  }

  /// Whether every way to \p Block is known to come from \p Line.
  bool alwaysComesFrom(BasicBlock &Block, unsigned Line) const {
    return !pred_empty(&Block) && !Block.isEHPad() &&
           !Loops.isLoopHeader(&Block) &&
           all_of(predecessors(&Block), [&](BasicBlock *From) {
             const auto Found = StartsByBlock.find(From);
             return Found != StartsByBlock.end() &&
                    Found->second.back().Line == Line;
           });
  }

  void emit(const LineStart &Start, BasicBlock &Block) {
    const bool IsFirst = Start.Counts == LineStart::HitIfFromElsewhere;
    if (IsFirst && alwaysComesFrom(Block, Start.Line))
      return;
    ProbeBuilder Builder(Start.First);
    Value *Line = Builder.getInt32(Start.Line);
    Value *Hit = IsFirst
                     ? Builder.CreateICmpNE(
                           Builder.CreateLoad(Line->getType(), LastLine), Line)
                     : Builder.getInt1(Start.Counts == LineStart::Hit);
    for (const Loop *Around = Loops.getLoopFor(&Block); Around;
         Around = Around->getParentLoop()) {
      const auto [Stayed, LoopLine] = StayedOnLine.lookup(Around);
      if (Stayed && IsFirst && Around->getHeader() == &Block) {
        Hit = Builder.CreateOr(Hit, Builder.CreateLoad(Hit->getType(), Stayed));
        Builder.CreateStore(Builder.getTrue(), Stayed);
      } else if (Stayed && LoopLine != Start.Line) {
        Builder.CreateStore(Builder.getFalse(), Stayed);
      }
    }
    Builder.CreateStore(Line, LastLine);
    // The runtime may have moved the function's window to make room for more
    // slots, so keep the address that the probe returns.
    Builder.CreateStore(
        Builder
            .moveTo(Sites.add(Lines.site(Start.Line)),
                    Builder.CreateLoad(bytePointer(F.getContext()), Own),
                    Builder.CreateZExt(Hit, Builder.getInt64Ty()))
            .Caller,
        Own);
  }

  Function &F;
  SiteTable &Sites;
  SourceLines Lines;
  DominatorTree Dominators;
  LoopInfo Loops;
  bool WholeLoops;

  MapVector<BasicBlock *, SmallVector<LineStart, 2>> StartsByBlock;
  /// For each loop, the flag that watchRounds made and the loop's first line.
  DenseMap<const Loop *, std::pair<Value *, unsigned>> StayedOnLine;
  Value *Own = nullptr, *LastLine = nullptr;
};

} // namespace

void wrapBodyAndLines(Function &F, SiteTable &Sites, bool WholeLoops) {
  LineProber(F, Sites, WholeLoops).run();
}

} // namespace dwell
