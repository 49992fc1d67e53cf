#include "pass/lowering/Lowering.h"

#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/MDBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

#include "pass/lowering/WorkLowering.h"
#include "pass/probes/BodyProbes.h"
#include "pass/support/Compat.h"

using namespace llvm;

namespace dwell {
namespace {

/// Whether code that every link keeps loads or stores through \p Address.
bool isAccessed(const Value &Address) {
  return any_of(Address.users(), [](const User *Each) {
    if (isa<ConstantExpr, GetElementPtrInst>(Each))
      return isAccessed(*Each);
    return isa<LoadInst, StoreInst>(Each) &&
           !cast<Instruction>(Each)->getFunction()->hasComdat();
  });
}

/// Replaces one placeholder with a probe's code.
class Expander : Emitter {
public:
  using Emitter::Emitter;

  void run() {
    if (is(placeholder::Finish))
      expandFinish();
    else if (is(placeholder::Chain))
      callSlowPath(DWELL_SYMBOL_NAME(DWELL_CHAIN),
                   {argument(0), argument(1), argument(2)});
    else
      replaceResult(is(placeholder::Move) ? expandMove() : expandStart());
    Placeholder.eraseFromParent();
  }

private:
  void makeCurrent(Value *Words, Value *Window) {
    CreateStore(Window,
                field(Words, offsetof(abi::ThreadWords, Current), Pointer),
                /*isVolatile=*/true);
  }

  Value *passesLatch(Value *Words, Value *Window) {
    return CreateICmpULT(
        CreatePtrToInt(Window, getInt64Ty()),
        loadWord(Words, offsetof(abi::ThreadWords, Latch), getInt64Ty()));
  }

  /// The ends of the blocks for a check's two outcomes.
  struct Fork {
    Instruction *Fast, *Slow;
  };

  /// Splits the block on \p IsFast, and leaves the builder in the fast branch.
  Fork branchOn(Value *IsFast) {
    Fork Paths;
    SplitBlockAndInsertIfThenElse(
        IsFast, &Placeholder, &Paths.Fast, &Paths.Slow,
        MDBuilder(getContext()).createBranchWeights(1 << 20, 1));
    SetInsertPoint(Paths.Fast);
    return Paths;
  }

  CallWindows join(Fork Paths, CallWindows Quickly,
                   function_ref<CallWindows()> SlowPath) {
    SetInsertPoint(Paths.Slow);
    const CallWindows Slowly = SlowPath();
    SetInsertPoint(&Placeholder);
    auto Either = [&](Value *IfFast, Value *IfSlow) {
      PHINode *Joined = CreatePHI(Pointer, 2);
      Joined->addIncoming(IfFast, Paths.Fast->getParent());
      Joined->addIncoming(IfSlow, Paths.Slow->getParent());
      return Joined;
    };
    return {Either(Quickly.Caller, Slowly.Caller),
            Either(Quickly.Callee, Slowly.Callee)};
  }

  /// Emits the step from \p Caller to the window in its slot for the
  /// placeholder's site. The slow path runs if the slot's key does not match,
  /// or if \p Allowed is given and false.
  CallWindows descend(Value *Words, Value *Caller, Value *Hits, Value *Allowed,
                      function_ref<CallWindows()> SlowPath) {
    using abi::Slot;
    Value *Offset =
        load(argument(1), offsetof(abi::SiteCell, SlotOffset), getInt32Ty());
    Value *Place =
        CreateGEP(getInt8Ty(), Caller, CreateZExt(Offset, getInt64Ty()));
    Value *Matches =
        CreateICmpEQ(load(Place, offsetof(Slot, Key), getInt32Ty()), Offset);
    const Fork Paths =
        branchOn(Allowed ? CreateAnd(Allowed, Matches) : Matches);
    Value *Callee = load(Place, offsetof(Slot, Callee), Pointer);
    if (!is(placeholder::Count))
      makeCurrent(Words, Callee);
    // Counting here keeps a leaf's two stores to Current apart. The processor
    // may merge adjacent stores, and the ticker would then seldom see the leaf.
    count(field(Place, offsetof(Slot, Calls), getInt64Ty()), Hits);
    return join(Paths, {Caller, Callee}, SlowPath);
  }

  /// With a profile, the back end may move a slow path to a cold part that has
  /// an unwind entry of its own. Its return address would then not tell the
  /// runtime where the function is. So this returns an address in the entry
  /// block, or null where none is needed.
  Value *addressNearEntry() {
    const BasicBlock &Block = *Placeholder.getParent();
    if (!IsInline || !Block.isEntryBlock() ||
        !Block.getParent()->hasProfileData() || is(placeholder::Enter) ||
        isa<ConstantPointerNull>(argument(0)))
      return nullptr;
    return CreateCall(InlineAsm::get(
        FunctionType::get(Pointer, false),
        IsX86 ? inAttSyntax("leaq 0(%rip), %r10") : "adr $0, .+4",
        IsX86 ? "={r10}" : "=r", /*hasSideEffects=*/true));
  }

  CallWindows expandStart() {
    auto SlowPath = [this, From = addressNearEntry()] {
      if (From)
        return callSlowPath(is(placeholder::Count)
                                ? DWELL_SYMBOL_NAME(DWELL_COUNT_FROM)
                                : DWELL_SYMBOL_NAME(DWELL_START_FROM),
                            {argument(0), From});
      return callSlowPath(
          is(placeholder::Count)   ? DWELL_SYMBOL_NAME(DWELL_COUNT)
          : is(placeholder::Enter) ? DWELL_SYMBOL_NAME(DWELL_ENTER)
                                   : DWELL_SYMBOL_NAME(DWELL_START),
          {argument(0)});
    };
    if (!IsInline)
      return SlowPath();
    Value *Words = threadWords();
    Value *Current =
        loadWord(Words, offsetof(abi::ThreadWords, Current), Pointer);
    if (!isa<ConstantPointerNull>(argument(0)))
      return descend(Words, Current, getInt64(!is(placeholder::Enter)), nullptr,
                     SlowPath);
    const Fork Paths = branchOn(passesLatch(Words, Current));
    return join(Paths, {Current, Current}, SlowPath);
  }

  CallWindows expandMove() {
    auto SlowPath = [this] {
      return callSlowPath(DWELL_SYMBOL_NAME(DWELL_MOVE),
                          {argument(0), argument(2), argument(3)});
    };
    if (!IsInline)
      return SlowPath();
    Value *Words = threadWords();
    return descend(Words, argument(2), argument(3),
                   passesLatch(Words, argument(2)), SlowPath);
  }

  void expandFinish() {
    if (IsInline) {
      Value *Words = threadWords(/*Anew=*/true);
      const Fork Paths = branchOn(passesLatch(Words, argument(0)));
      makeCurrent(Words, argument(0));
      SetInsertPoint(Paths.Slow);
    }
    callSlowPath(IsInline || Placeholder.hasFnAttr(placeholder::SlowPath)
                     ? DWELL_SYMBOL_NAME(DWELL_FINISH)
                     : DWELL_SYMBOL_NAME(DWELL_FINISH_WHOLE),
                 {argument(0)});
  }

  /// Replaces the placeholder's uses, and erases what is then unused, because
  /// no later pass would.
  void replaceResult(CallWindows Windows) {
    for (User *Each : make_early_inc_range(Placeholder.users()))
      if (auto *Part = dyn_cast<ExtractValueInst>(Each)) {
        Part->replaceAllUsesWith(Part->getIndices()[0] ? Windows.Callee
                                                       : Windows.Caller);
        Part->eraseFromParent();
      }
    if (!Placeholder.use_empty())
      Placeholder.replaceAllUsesWith(CreateInsertValue(
          CreateInsertValue(PoisonValue::get(Placeholder.getType()),
                            Windows.Caller, 0),
          Windows.Callee, 1));
    for (Value *Part : {Windows.Caller, Windows.Callee})
      if (Part->use_empty())
        cast<Instruction>(Part)->eraseFromParent();
  }
};

/// The slow path is called from inline assembly, which would overwrite the red
/// zone. The noredzone attribute prevents that at no cost, but it does not
/// follow inlined code, so inlining is forbidden too. Before LTO this is not
/// used: the assembly asks for an aligned stack instead, which costs a leaf one
/// push.
void giveUpRedZone(Function &F) {
  F.addFnAttr(Attribute::NoRedZone);
  F.removeFnAttr(Attribute::AlwaysInline);
  F.addFnAttr(Attribute::NoInline);
}

/// Gives a placeholder that has no line that of its function's prologue, so
/// that samples in the probe have one.
void giveLine(CallInst &Placeholder) {
  const Function &F = *Placeholder.getFunction();
  DISubprogram *Source = F.getSubprogram();
  const DILocation *Where = Placeholder.getDebugLoc();
  if (!Source || (Where && Where->getLine()))
    return;
  if (Where)
    Source = Where->getScope()->getSubprogram();
  Placeholder.setDebugLoc(DILocation::get(
      F.getContext(), std::max(Source->getLine(), Source->getScopeLine()), 0,
      Source, Where ? Where->getInlinedAt() : nullptr));
}

} // namespace

bool isSupportedTarget(const Module &M) {
  const Triple Target(M.getTargetTriple());
  return Target.isOSLinux() && M.getDataLayout().getPointerSize() == 8 &&
         (Target.getArch() == Triple::x86_64 ||
          Target.getArch() == Triple::aarch64);
}

bool isBoundToProgram(const Module &M) {
  if (isForLibrary(M) || M.getCodeModel() == CodeModel::Large)
    return false;
  // The probes themselves then hold 32-bit addresses.
  if (M.getPICLevel() == PICLevel::NotPIC)
    return true;
  if (const Function *Main = M.getFunction("main");
      Main && Main->isStrongDefinitionForLinker())
    return true;
  // The code holds its distance to such a variable, which in a library another
  // object's could replace.
  return any_of(M.globals(), [](const GlobalVariable &Each) {
    return Each.hasExternalLinkage() && !Each.isDeclaration() &&
           Each.hasDefaultVisibility() && Each.isDSOLocal() && isAccessed(Each);
  });
}

void lowerPlaceholders(Module &M, const Compiler &Host, bool MayBeInlined,
                       bool IsForProgram) {
  const Linking How = {Host, MayBeInlined, IsForProgram};
  for (Function &F : M) {
    SmallVector<CallInst *> Calls;
    for (Instruction &I : instructions(F))
      if (isPlaceholder(I)) {
        giveLine(cast<CallInst>(I));
        Calls.push_back(cast<CallInst>(&I));
      }
    if (Calls.empty())
      continue;
    afterAllocas(F);
    if (Triple(M.getTargetTriple()).isX86() && !MayBeInlined)
      giveUpRedZone(F);
    erase_if(Calls, [](const CallInst *Each) { return countsWork(*Each); });
    lowerWork(F, How);
    // In reverse order, each split of a block moves few instructions.
    for (CallInst *Call : reverse(Calls))
      Expander(*Call, How).run();
  }
  for (const char *Name : placeholder::All)
    if (Function *Placeholder = M.getFunction(Name))
      Placeholder->eraseFromParent();
}

} // namespace dwell
