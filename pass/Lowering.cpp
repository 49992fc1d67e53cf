#include "pass/Lowering.h"

#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/MDBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

#include "pass/BodyProbes.h"
#include "pass/Compat.h"
#include "pass/Markers.h"
#include "pass/Marks.h"

using namespace llvm;

namespace dwell {
namespace {

/// Sanitizers would instrument the fast path's own loads and stores.
bool wantsCompactProbes(const Function &F) {
  return F.hasFnAttribute(Attribute::SanitizeAddress) ||
         F.hasFnAttribute(Attribute::SanitizeHWAddress) ||
         F.hasFnAttribute(Attribute::SanitizeMemory) ||
         F.hasFnAttribute(Attribute::SanitizeThread);
}

/// Lowers one marker.
class Expander : IRBuilder<> {
public:
  Expander(CallInst &Marker, bool IsX86, bool MayBeInlined)
      : IRBuilder<>(&Marker), Marker(Marker), M(*Marker.getModule()),
        Pointer(bytePointer(M.getContext())), IsX86(IsX86),
        MayBeInlined(MayBeInlined),
        IsInline(!Marker.hasFnAttr(marker::OutOfLine) &&
                 !wantsCompactProbes(*Marker.getFunction())) {}

  void run() {
    const StringRef Kind = Marker.getCalledFunction()->getName();
    if (Kind == marker::Finish)
      expandFinish();
    else
      replaceResult(Kind == marker::Start ? expandStart() : expandMove());
    Marker.eraseFromParent();
  }

private:
  Value *argument(unsigned Index) { return Marker.getArgOperand(Index); }

  Value *field(Value *Base, size_t Offset, Type *Held) {
    return CreatePointerCast(
        Offset ? CreateConstInBoundsGEP1_64(getInt8Ty(), Base, Offset) : Base,
        pointerTo(Held));
  }

  Value *load(Value *Base, size_t Offset, Type *Held) {
    return CreateLoad(Held, field(Base, Offset, Held));
  }

  /// Volatile, since the ticker changes these.
  Value *loadWord(Value *Words, size_t Offset, Type *Held) {
    return CreateLoad(Held, field(Words, Offset, Held), /*isVolatile=*/true);
  }

  /// With \p Anew, the back end loads the words' offset again. It would
  /// otherwise hold StartCall's copy in a register through the whole function;
  /// but it does not know that two spellings of a name are one symbol.
  Value *threadWords(bool Anew = false) {
    const bool IsForLibrary = M.getPICLevel() != PICLevel::NotPIC &&
                              M.getPIELevel() == PIELevel::Default;
    const char *Name = IsForLibrary ? DWELL_SYMBOL_NAME(DWELL_THREAD_WORDS)
                                    : DWELL_SYMBOL_NAME(DWELL_PROGRAM_WORDS);
    // The thread pointer must be read anew each time, or a fiber that moved
    // would write to its last thread. On x86-64 each access reads it anyway.
    if (!IsX86)
      return CreateExtractValue(
          CreateCall(InlineAsm::get(
              FunctionType::get(windowsType(getContext()), false),
              (Twine("mrs $0, tpidr_el0\n\tadrp $1, :gottprel:") + Name +
               "\n\tldr $1, [$1, :gottprel_lo12:" + Name +
               "]\n\tadd $0, $0, $1")
                  .str(),
              "=r,=r", /*hasSideEffects=*/true)),
          0);
    Type *Bytes = ArrayType::get(getInt8Ty(), sizeof(abi::ThreadWords));
    auto *Words = cast<GlobalVariable>(
        M.getOrInsertGlobal((Anew ? "\1" : "") + std::string(Name), Bytes));
    Words->setThreadLocalMode(GlobalValue::InitialExecTLSModel);
    Words->setAlignment(Align(alignof(abi::ThreadWords)));
    return ConstantExpr::getPointerCast(Words, Pointer);
  }

  void makeCurrent(Value *Words, Value *Window) {
    CreateStore(Window,
                field(Words, offsetof(abi::ThreadWords, Current), Pointer),
                /*isVolatile=*/true);
  }

  Value *passesGate(Value *Words, Value *Window) {
    return CreateICmpUGT(
        CreatePtrToInt(Window, getInt64Ty()),
        loadWord(Words, offsetof(abi::ThreadWords, Gate), getInt64Ty()));
  }

  CallWindows callSlowPath(StringRef Name, ArrayRef<Value *> Arguments) {
    SmallVector<Type *, 3> Parameters;
    for (const Value *Argument : Arguments)
      Parameters.push_back(Argument->getType());
    FunctionType *Signature =
        FunctionType::get(windowsType(getContext()), Parameters, false);
    CallInst *Call;
    if (IsX86) {
      const char *Inputs[] = {"0", "0,1", "0,1,{rax}"};
      Call = CreateCall(
          InlineAsm::get(
              Signature, ("call *" + Name + "@GOTPCREL(%rip)").str(),
              (Twine("={r11},={r10},") + Inputs[Arguments.size() - 1] +
               ",~{dirflag},~{fpsr},~{flags}")
                  .str(),
              /*hasSideEffects=*/true, /*isAlignStack=*/MayBeInlined),
          Arguments);
    } else {
      FunctionCallee Runtime = M.getOrInsertFunction(Name, Signature);
      cast<Function>(Runtime.getCallee())->addFnAttr(mark::Selected);
      Call = CreateCall(Runtime, Arguments);
    }
    Call->setDoesNotThrow();
    return {CreateExtractValue(Call, 0), CreateExtractValue(Call, 1)};
  }

  /// The ends of the blocks for a check's two outcomes.
  struct Fork {
    Instruction *Fast, *Slow;
  };

  /// Goes on in the fast block.
  Fork branchOn(Value *IsFast) {
    Fork Paths;
    SplitBlockAndInsertIfThenElse(
        IsFast, &Marker, &Paths.Fast, &Paths.Slow,
        MDBuilder(getContext()).createBranchWeights(1 << 20, 1));
    SetInsertPoint(Paths.Fast);
    return Paths;
  }

  CallWindows join(Fork Paths, CallWindows Quickly,
                   function_ref<CallWindows()> SlowPath) {
    SetInsertPoint(Paths.Slow);
    const CallWindows Slowly = SlowPath();
    SetInsertPoint(&Marker);
    auto Either = [&](Value *IfFast, Value *IfSlow) {
      PHINode *Joined = CreatePHI(Pointer, 2);
      Joined->addIncoming(IfFast, Paths.Fast->getParent());
      Joined->addIncoming(IfSlow, Paths.Slow->getParent());
      return Joined;
    };
    return {Either(Quickly.Caller, Slowly.Caller),
            Either(Quickly.Callee, Slowly.Callee)};
  }

  /// Follows \p Caller's slot for the marker's site. \p Allowed, if given, must
  /// hold as well.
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
    makeCurrent(Words, Callee);
    // Afterwards, or a leaf's two stores to Current would be neighbours. The
    // processor may merge those, and the ticker would seldom see the leaf.
    count(field(Place, offsetof(Slot, Calls), getInt64Ty()), Hits);
    return join(Paths, {Caller, Callee}, SlowPath);
  }

  /// One writer, so a relaxed load and store do, with no lock. On x86-64 they
  /// become one instruction.
  void count(Value *Counter, Value *Hits) {
    if (const auto *Fixed = dyn_cast<ConstantInt>(Hits);
        Fixed && Fixed->isZero())
      return;
    LoadInst *Old = CreateAlignedLoad(getInt64Ty(), Counter, Align(8));
    Old->setAtomic(AtomicOrdering::Monotonic);
    CreateAlignedStore(CreateAdd(Old, Hits), Counter, Align(8))
        ->setAtomic(AtomicOrdering::Monotonic);
  }

  CallWindows expandStart() {
    auto SlowPath = [this] {
      return callSlowPath(DWELL_SYMBOL_NAME(DWELL_START), {argument(0)});
    };
    if (!IsInline)
      return SlowPath();
    Value *Words = threadWords();
    Value *Current =
        loadWord(Words, offsetof(abi::ThreadWords, Current), Pointer);
    if (!isa<ConstantPointerNull>(argument(0)))
      return descend(Words, Current, getInt64(1), nullptr, SlowPath);
    const Fork Paths = branchOn(passesGate(Words, Current));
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
                   passesGate(Words, argument(2)), SlowPath);
  }

  void expandFinish() {
    if (IsInline) {
      Value *Words = threadWords(/*Anew=*/true);
      const Fork Paths = branchOn(passesGate(Words, argument(0)));
      makeCurrent(Words, argument(0));
      SetInsertPoint(Paths.Slow);
    }
    callSlowPath(DWELL_SYMBOL_NAME(DWELL_FINISH), {argument(0)});
  }

  /// No later pass removes what is unused, so this leaves nothing that is.
  void replaceResult(CallWindows Windows) {
    for (User *Each : make_early_inc_range(Marker.users()))
      if (auto *Part = dyn_cast<ExtractValueInst>(Each)) {
        Part->replaceAllUsesWith(Part->getIndices()[0] ? Windows.Callee
                                                       : Windows.Caller);
        Part->eraseFromParent();
      }
    if (!Marker.use_empty())
      Marker.replaceAllUsesWith(CreateInsertValue(
          CreateInsertValue(PoisonValue::get(Marker.getType()), Windows.Caller,
                            0),
          Windows.Callee, 1));
    for (Value *Part : {Windows.Caller, Windows.Callee})
      if (Part->use_empty())
        cast<Instruction>(Part)->eraseFromParent();
  }

  CallInst &Marker;
  Module &M;
  PointerType *Pointer;
  bool IsX86, MayBeInlined, IsInline;
};

/// A call hidden in assembly would overwrite the red zone. An attribute turns
/// that off for nothing, but does not follow code that is inlined. So before
/// LTO the assembly asks for an aligned stack instead, which costs leaves a
/// push.
void giveUpRedZone(Function &F) {
  F.addFnAttr(Attribute::NoRedZone);
  F.removeFnAttr(Attribute::AlwaysInline);
  F.addFnAttr(Attribute::NoInline);
}

} // namespace

bool isSupportedTarget(const Module &M) {
  const Triple Target(M.getTargetTriple());
  return Target.isOSLinux() && M.getDataLayout().getPointerSize() == 8 &&
         (Target.getArch() == Triple::x86_64 ||
          Target.getArch() == Triple::aarch64);
}

void lowerMarkers(Module &M, bool MayBeInlined) {
  const Function *Markers[] = {M.getFunction(marker::Start),
                               M.getFunction(marker::Move),
                               M.getFunction(marker::Finish)};
  const bool IsX86 = Triple(M.getTargetTriple()).isX86();
  for (Function &F : M) {
    SmallVector<CallInst *> Calls;
    for (Instruction &I : instructions(F))
      if (auto *Call = dyn_cast<CallInst>(&I);
          Call && is_contained(Markers, Call->getCalledOperand()))
        Calls.push_back(Call);
    if (Calls.empty())
      continue;
    afterAllocas(F);
    if (IsX86 && !MayBeInlined)
      giveUpRedZone(F);
    // Backwards, so that each split moves few instructions.
    for (CallInst *Call : reverse(Calls))
      Expander(*Call, IsX86, MayBeInlined).run();
  }
  for (const char *Name : {marker::Start, marker::Move, marker::Finish})
    if (Function *Marker = M.getFunction(Name))
      Marker->eraseFromParent();
}

} // namespace dwell
