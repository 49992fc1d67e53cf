#include "pass/probes/Coroutines.h"

#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

#include "pass/probes/BodyProbes.h"
#include "pass/rules/Attributes.h"
#include "pass/support/Calls.h"
#include "pass/support/Compat.h"
#include "rt/abi/Coroutines.h"
#include "rt/abi/DumpFormat.h"

using namespace llvm;

namespace dwell {
namespace {

/// Intrinsics go by their names, since not every version of LLVM has all.
SmallVector<CallBase *> callsOf(Function &F, StringRef Name) {
  SmallVector<CallBase *> Found;
  for (Instruction &I : instructions(F))
    if (auto *Call = dyn_cast<CallBase>(&I);
        Call && Call->getCalledOperand()->getName() == Name)
      Found.push_back(Call);
  return Found;
}

bool isTrue(const Value *Flag) { return cast<Constant>(Flag)->isOneValue(); }

/// Returns a place that control passes just when it goes from \p From to \p To.
Instruction *onEdge(BasicBlock *From, BasicBlock *To) {
  return SplitBlockPredecessors(To, {From}, ".dwell")->getTerminator();
}

/// One co_await, as clang emits it:
///
///   save; await_suspend; switch (suspend) { 0: resumed  1: destroyed  else:
///   left }
struct Await {
  CallBase *Suspend;
  /// From here on, another thread may resume the coroutine or free its frame.
  Instruction *Save;
  /// The call that hands control to another coroutine, or null.
  CallBase *Transfer = nullptr;
  /// The blocks that go on at once, because await_suspend returned false.
  SmallVector<BasicBlock *, 1> Stays;

  SwitchInst &choice() const { return *cast<SwitchInst>(Suspend->user_back()); }
  BasicBlock *targetFor(uint64_t Result) const {
    return choice()
        .findCaseValue(
            ConstantInt::get(cast<IntegerType>(Suspend->getType()), Result))
        ->getCaseSuccessor();
  }
};

class CoroutineFollower {
public:
  CoroutineFollower(Function &F, CallBase &Frame, SiteTable &Sites)
      : F(F), Frame(Frame), Sites(Sites),
        Cell(ConstantPointerNull::get(bytePointer(F.getContext()))) {}

  /// Returns false if a suspension has another shape than Await shows.
  bool collect() {
    const DominatorTree Dominators(F);
    SmallVector<CallBase *> Transfers = callsOf(F, "llvm.coro.resume");
    append_range(Transfers, callsOf(F, "llvm.coro.await.suspend.handle"));
    for (CallBase *Suspend : callsOf(F, "llvm.coro.suspend")) {
      if (!Suspend->hasOneUse() || !isa<SwitchInst>(Suspend->user_back()))
        return false;
      auto *Save = dyn_cast<Instruction>(Suspend->getArgOperand(0));
      Await Found = {Suspend, Save ? Save : Suspend, nullptr, {}};
      for (CallBase *Each : Transfers)
        if (Dominators.dominates(Found.Save, Each) &&
            Dominators.dominates(Each, Suspend))
          Found.Transfer = Each;
      for (BasicBlock *From : predecessors(Found.targetFor(0)))
        if (From != Found.choice().getParent() &&
            Dominators.dominates(Found.Save, From->getTerminator()))
          Found.Stays.push_back(From);
      Awaits.push_back(Found);
    }
    for (BasicBlock &Block : F)
      if (Block.isLandingPad() && Dominators.dominates(&Frame, &Block))
        Pads.push_back(&Block);
    return true;
  }

  void addCalls() {
    F.addFnAttr(attr::Coroutine, symbolOf(F));
    F.addFnAttr(attr::Wrapped);
    // A skipped coroutine has no row, but still works for its caller.
    if (!F.hasFnAttribute(attr::Skip))
      Cell = Sites.add(siteOfBody(F, Sites, Wrapping::Early)).Cell;
    IRBuilder<> Entry(&F.getEntryBlock().front());
    State = Entry.CreateAlloca(ArrayType::get(
        Entry.getInt64Ty(), sizeof(abi::Coroutine) / sizeof(uint64_t)));
    markAsOwn(call(Frame.getNextNode(), DWELL_SYMBOL_NAME(DWELL_CORO_BEGIN),
                   {State, &Frame, Cell}));

    // An exception may have passed through frames that ran no FinishCall.
    for (BasicBlock *Pad : Pads)
      call(&*Pad->getFirstInsertionPt(), DWELL_SYMBOL_NAME(DWELL_CORO_STAY),
           {State, &Frame});
    for (const Await &Each : Awaits)
      follow(Each);
    for (CallBase *Free : callsOf(F, "llvm.coro.free"))
      leave(Free, &Frame);
    for (CallBase *End : callsOf(F, "llvm.coro.end"))
      if (isTrue(End->getArgOperand(1)))
        leave(End, &Frame);
    for (const char *Kind : {"void", "bool", "handle"})
      for (CallBase *Each :
           callsOf(F, std::string("llvm.coro.await.suspend.") + Kind))
        wrapperOf(*Each).addFnAttr(attr::Skip, "it is the compiler's own");
  }

private:
  /// From LLVM 19 on, a function of clang's makes the call of await_suspend. It
  /// takes the awaiter and the frame.
  static Function &wrapperOf(const CallBase &Call) {
    return *cast<Function>(Call.getArgOperand(2));
  }

  static CallInst *call(Instruction *Before, StringRef Name,
                        ArrayRef<Value *> Pointers) {
    return ProbeBuilder(Before).reportCoroutine(Name, Pointers);
  }

  static void leave(Instruction *Before, Value *Address) {
    call(Before, DWELL_SYMBOL_NAME(DWELL_CORO_LEAVE), {Address});
  }

  void markAsOwn(CallInst *Call) {
    Call->addFnAttr(F.getFnAttribute(attr::Coroutine));
  }

  Value *cellOf(const Await &Each) {
    SiteInfo Site = {abi::SiteKind::Await, format::SuspendedName,
                     Sites.files().of(F).Path};
    if (const DILocation *Where = Each.Save->getDebugLoc();
        Where && Where->getFile()) {
      Site.File = Sites.files().get(*Where->getFile()).Path;
      Site.Line = Where->getLine();
    }
    return Sites.add(std::move(Site)).Cell;
  }

  void follow(const Await &Each) {
    if (isTrue(Each.Suspend->getArgOperand(1)))
      call(Each.Save, DWELL_SYMBOL_NAME(DWELL_CORO_END), {&Frame});
    else
      call(Each.Save, DWELL_SYMBOL_NAME(DWELL_CORO_SUSPEND), {State, &Frame});
    for (BasicBlock *From : Each.Stays)
      call(onEdge(From, Each.targetFor(0)), DWELL_SYMBOL_NAME(DWELL_CORO_STAY),
           {State, &Frame});
    BasicBlock *Block = Each.choice().getParent();
    for (const uint64_t Result : {0, 1})
      markAsOwn(call(onEdge(Block, Each.targetFor(Result)),
                     DWELL_SYMBOL_NAME(DWELL_CORO_RESUME),
                     {State, &Frame, Cell, cellOf(Each)}));
    // Nothing may follow a transfer, which must become a jump.
    if (!Each.Transfer) {
      leave(onEdge(Block, Each.choice().getDefaultDest()), &Frame);
    } else if (Each.Transfer->arg_size() == 1) {
      leave(Each.Transfer, &Frame);
    } else {
      Function &Wrapper = wrapperOf(*Each.Transfer);
      for (BasicBlock &End : Wrapper)
        if (isa<ReturnInst>(End.back()))
          leave(&End.back(), Wrapper.getArg(1));
    }
  }

  Function &F;
  CallBase &Frame;
  SiteTable &Sites;
  Value *Cell, *State = nullptr;
  SmallVector<Await> Awaits;
  SmallVector<BasicBlock *> Pads;
};

} // namespace

bool followCoroutine(Function &F, SiteTable &Sites) {
  const SmallVector<CallBase *> Frames = callsOf(F, "llvm.coro.begin");
  if (Frames.size() != 1 || callsOf(F, "llvm.coro.id").empty())
    return false;
  CoroutineFollower Adder(F, *Frames[0], Sites);
  if (!Adder.collect())
    return false;
  Adder.addCalls();
  return true;
}

void setPartApart(Function &F, SiteTable &Sites) {
  const Attribute Own = F.getFnAttribute(attr::Coroutine);
  for (Instruction &I : instructions(F))
    if (auto *Call = dyn_cast<CallInst>(&I);
        Call && Call->getAttributes().getFnAttr(attr::Coroutine) == Own &&
        !isa<ConstantPointerNull>(Call->getArgOperand(2)))
      Call->setArgOperand(2,
                          Sites.add(siteOfBody(F, Sites, Wrapping::Last)).Cell);
}

} // namespace dwell
