#include "pass/probes/Personality.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/Path.h"

#include "pass/rules/Attributes.h"
#include "pass/support/Compat.h"
#include "rt/abi/Symbols.h"

using namespace llvm;

namespace dwell {
namespace {

constexpr char OfC[] = "__gcc_personality_v0";
constexpr char OfCxx[] = "__gxx_personality_v0";
/// The unwinder's _URC_CONTINUE_UNWIND.
constexpr unsigned ContinueUnwinding = 8;

Function &declare(Module &M, StringRef Name,
                  GlobalValue::LinkageTypes Linkage) {
  if (Function *Known = M.getFunction(Name))
    return *Known;
  return *Function::Create(
      FunctionType::get(Type::getInt32Ty(M.getContext()), true), Linkage, Name,
      M);
}

Function *personalityOf(const Function &F) {
  return F.hasPersonalityFn()
             ? dyn_cast<Function>(F.getPersonalityFn()->stripPointerCasts())
             : nullptr;
}

/// Returns the personality that the compiler would give a function of \p M.
Function &personalityOfLanguage(Module &M) {
  for (const Function &F : M)
    if (Function *Personality = personalityOf(F))
      return *Personality;
  if (sys::path::extension(M.getSourceFileName()) == ".c")
    return declare(M, OfC, GlobalValue::ExternalLinkage);
  // The reference is weak, because this file may need no C++ library.
  return declare(M, OfCxx, GlobalValue::ExternalWeakLinkage);
}

/// Emits a test of whether the frame in the unwinder's \p Context is at an
/// instruction that its table of call sites lists.
Value *isAtListedInstruction(IRBuilder<> &Builder, Value *Context) {
  Module &M = *Builder.GetInsertBlock()->getModule();
  auto Call = [&](StringRef Name, Type *Result, auto *...Arguments) {
    FunctionCallee Callee =
        M.getOrInsertFunction(Name, Result, Arguments->getType()...);
    return Builder.CreateCall(Callee, {Arguments...});
  };
  Type *Int = Builder.getInt32Ty(), *Long = Builder.getInt64Ty();
  Value *IsExact = Builder.CreateAlloca(Int);
  Value *Address = Call("_Unwind_GetIPInfo", Long, Context, IsExact);
  // Except in a frame that a signal interrupted, the address follows the call.
  Address = Builder.CreateSub(
      Address,
      Builder.CreateZExt(Builder.CreateIsNull(Builder.CreateLoad(Int, IsExact)),
                         Long));
  Value *Offset =
      Builder.CreateSub(Address, Call("_Unwind_GetRegionStart", Long, Context));
  Value *Table =
      Call("_Unwind_GetLanguageSpecificData", Context->getType(), Context);
  return Builder.CreateIsNotNull(
      Call(DWELL_SYMBOL_NAME(DWELL_LISTS_CALL_SITE), Int, Table, Offset));
}

/// Returns a personality that passes over a frame at an unlisted instruction,
/// and hands any other to \p Usual.
Function &tolerantFormOf(Function &Usual) {
  Module &M = *Usual.getParent();
  const std::string Name = ("dwell.tolerant." + Usual.getName()).str();
  if (Function *Known = M.getFunction(Name))
    return *Known;

  IRBuilder<> Builder(M.getContext());
  Type *Int = Builder.getInt32Ty(), *Pointer = bytePointer(M.getContext());
  FunctionType *Signature = FunctionType::get(
      Int, {Int, Int, Builder.getInt64Ty(), Pointer, Pointer}, false);
  Function *Tolerant = Function::createWithDefaultAttr(
      Signature, GlobalValue::LinkOnceODRLinkage, 0, Name, &M);
  Tolerant->setVisibility(GlobalValue::HiddenVisibility);
  Tolerant->setComdat(M.getOrInsertComdat(Name));
  Tolerant->addFnAttr(attr::Selected);
  Tolerant->addFnAttr(attr::Done);
  const SmallVector<Value *> Arguments(make_pointer_range(Tolerant->args()));

  auto NewBlock = [&] {
    return BasicBlock::Create(M.getContext(), "", Tolerant);
  };
  Builder.SetInsertPoint(NewBlock());
  BasicBlock *Listed = NewBlock(), *Unlisted = NewBlock();
  Builder.CreateCondBr(isAtListedInstruction(Builder, Arguments.back()), Listed,
                       Unlisted);
  Builder.SetInsertPoint(Unlisted);
  Builder.CreateRet(Builder.getInt32(ContinueUnwinding));

  Builder.SetInsertPoint(Listed);
  Value *Next = Builder.CreatePointerCast(&Usual, pointerTo(Signature));
  if (Usual.hasExternalWeakLinkage())
    Next = Builder.CreateSelect(
        Builder.CreateIsNotNull(Next), Next,
        Builder.CreatePointerCast(
            &declare(M, OfC, GlobalValue::ExternalLinkage), Next->getType()));
  Builder.CreateRet(Builder.CreateCall(Signature, Next, Arguments));
  return *Tolerant;
}

} // namespace

void useCleanupPersonality(Function &F) {
  F.setPersonalityFn(
      &declare(*F.getParent(), OfC, GlobalValue::ExternalLinkage));
}

void useInlinablePersonality(Function &F, ArrayRef<LandingPadInst *> Pads) {
  if (!F.hasPersonalityFn())
    F.setPersonalityFn(&personalityOfLanguage(*F.getParent()));
  Function *Usual = personalityOf(F);
  if (!Usual || Usual->getName() == OfC)
    return;
  Function &Tolerant = tolerantFormOf(*Usual);
  // The directive goes wherever the pad is inlined, and is deleted with it.
  // 0x1b is the encoding of a 32-bit relative address.
  InlineAsm *Directive = InlineAsm::get(
      FunctionType::get(Type::getVoidTy(F.getContext()), {Tolerant.getType()},
                        false),
      ".cfi_personality 0x1b, ${0:c}", "X", /*hasSideEffects=*/true);
  for (LandingPadInst *Pad : Pads) {
    CallInst *Call =
        IRBuilder<>(Pad->getNextNode()).CreateCall(Directive, {&Tolerant});
    Call->setDoesNotThrow();
    Call->setOnlyAccessesInaccessibleMemory();
    Call->addFnAttr(Attribute::get(F.getContext(), attr::InlineCost, "0"));
  }
}

} // namespace dwell
