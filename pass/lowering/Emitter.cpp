#include "pass/lowering/Emitter.h"

#include "llvm/IR/InlineAsm.h"

#include "pass/rules/Attributes.h"
#include "pass/support/Calls.h"
#include "pass/support/Compat.h"

using namespace llvm;

namespace dwell {

bool isForLibrary(const Module &M) {
  return M.getPICLevel() != PICLevel::NotPIC &&
         M.getPIELevel() == PIELevel::Default;
}

Emitter::Emitter(CallInst &Placeholder, const Linking &How)
    : IRBuilder<>(&Placeholder), Placeholder(Placeholder),
      M(*Placeholder.getModule()), Pointer(bytePointer(M.getContext())),
      How(How), IsX86(Triple(M.getTargetTriple()).isX86()),
      IsInline(!Placeholder.hasFnAttr(placeholder::OutOfLine) &&
               !Placeholder.hasFnAttr(placeholder::SlowPath) &&
               !isSanitized(*Placeholder.getFunction())) {}

Value *Emitter::field(Value *Base, size_t Offset, Type *Held) {
  return CreatePointerCast(
      Offset ? CreateConstInBoundsGEP1_64(getInt8Ty(), Base, Offset) : Base,
      pointerTo(Held));
}

std::string Emitter::inAttSyntax(const Twine &Code) const {
  return How.Host.WritesIntelSyntax
             ? (".att_syntax\n\t" + Code + "\n\t.intel_syntax noprefix").str()
             : Code.str();
}

Value *Emitter::threadWords(bool Anew) {
  const char *Name = isForLibrary(M) ? DWELL_SYMBOL_NAME(DWELL_THREAD_WORDS)
                                     : DWELL_SYMBOL_NAME(DWELL_PROGRAM_WORDS);
  // Each probe must read the thread pointer again, or a fiber that changed
  // threads would write to its previous thread's words. On x86-64 every
  // access reads it anyway.
  if (!IsX86)
    return CreateExtractValue(
        CreateCall(InlineAsm::get(
            FunctionType::get(windowsType(getContext()), false),
            (Twine("mrs $0, tpidr_el0\n\tadrp $1, :gottprel:") + Name +
             "\n\tldr $1, [$1, :gottprel_lo12:" + Name + "]\n\tadd $0, $0, $1")
                .str(),
            "=r,=r", /*hasSideEffects=*/true)),
        0);
  // The back end would emulate a variable of the IR, and the runtime's is a
  // real one.
  if (How.Host.EmulatesTls)
    return CreateCall(
        InlineAsm::get(FunctionType::get(Pointer, false),
                       inAttSyntax(Twine("movq %fs:0, $0\n\taddq ") + Name +
                                   "@GOTTPOFF(%rip), $0"),
                       "=r,~{flags}", /*hasSideEffects=*/true));
  if (How.IsForProgram)
    Name = DWELL_SYMBOL_NAME(DWELL_OWN_WORDS);
  Type *Bytes = ArrayType::get(getInt8Ty(), sizeof(abi::ThreadWords));
  auto *Words = cast<GlobalVariable>(
      M.getOrInsertGlobal(
           (Anew && !How.IsForProgram ? "\1" : "") + std::string(Name), Bytes)
          ->stripPointerCasts());
  Words->setThreadLocalMode(How.IsForProgram
                                ? GlobalValue::LocalExecTLSModel
                                : GlobalValue::InitialExecTLSModel);
  if (How.IsForProgram)
    Words->setVisibility(GlobalValue::HiddenVisibility);
  Words->setAlignment(Align(alignof(abi::ThreadWords)));
  return ConstantExpr::getPointerCast(Words, Pointer);
}

CallWindows Emitter::callSlowPath(StringRef Name, ArrayRef<Value *> Arguments) {
  SmallVector<Type *, 3> Parameters;
  for (const Value *Argument : Arguments)
    Parameters.push_back(Argument->getType());
  FunctionType *Signature =
      FunctionType::get(windowsType(getContext()), Parameters, false);
  CallInst *Call;
  if (IsX86) {
    // A lazy PLT would change registers. A program has the runtime in itself.
    const std::string Code =
        (How.IsForProgram ? "call " + Name
                          : "call *" + Name + "@GOTPCREL(%rip)")
            .str();
    const char *Inputs[] = {"0", "0,1", "0,1,{rax}"};
    Call = CreateCall(
        InlineAsm::get(Signature, inAttSyntax(Code),
                       (Twine("={r11},={r10},") + Inputs[Arguments.size() - 1] +
                        (is(placeholder::Count) ? ",~{rax}" : "") +
                        ",~{dirflag},~{fpsr},~{flags}")
                           .str(),
                       /*hasSideEffects=*/true,
                       /*isAlignStack=*/How.MayBeInlined),
        Arguments);
  } else {
    FunctionCallee Runtime = M.getOrInsertFunction(Name, Signature);
    cast<Function>(Runtime.getCallee())->addFnAttr(attr::Selected);
    Call = CreateCall(Runtime, Arguments);
  }
  Call->setDoesNotThrow();
  return {CreateExtractValue(Call, 0), CreateExtractValue(Call, 1)};
}

void Emitter::count(Value *Counter, Value *Hits) {
  if (const auto *Fixed = dyn_cast<ConstantInt>(Hits); Fixed && Fixed->isZero())
    return;
  LoadInst *Old = CreateAlignedLoad(getInt64Ty(), Counter, Align(8));
  Old->setAtomic(AtomicOrdering::Monotonic);
  CreateAlignedStore(CreateAdd(Old, Hits), Counter, Align(8))
      ->setAtomic(AtomicOrdering::Monotonic);
}

} // namespace dwell
