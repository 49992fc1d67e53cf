#include "pass/probes/ProbeBuilder.h"

#include "llvm/IR/Module.h"

#include "pass/rules/Attributes.h"
#include "pass/support/Compat.h"

using namespace llvm;

namespace dwell {

StructType *windowsType(LLVMContext &Context) {
  return StructType::get(bytePointer(Context), bytePointer(Context));
}

CallInst *ProbeBuilder::emit(StringRef Name, Type *Result,
                             ArrayRef<Value *> Arguments, Expansion How) {
  Module &M = *GetInsertBlock()->getModule();
  Function *Placeholder = M.getFunction(Name);
  if (!Placeholder) {
    SmallVector<Type *, 4> Parameters;
    for (const Value *Argument : Arguments)
      Parameters.push_back(Argument->getType());
    Placeholder = Function::Create(FunctionType::get(Result, Parameters, false),
                                   GlobalValue::ExternalLinkage, Name, M);
    Placeholder->setDoesNotThrow();
    Placeholder->setWillReturn();
    Placeholder->setOnlyAccessesInaccessibleMemory();
    Placeholder->addFnAttr(attr::Selected);
    // A mark on one function must not change where it or its callers are
    // inlined.
    Placeholder->addFnAttr(attr::InlineCost, "0");
  }
  CallInst *Call = CreateCall(Placeholder, Arguments);
  if (How != Expansion::Inline)
    Call->addFnAttr(Attribute::get(getContext(), How == Expansion::OutOfLine
                                                     ? placeholder::OutOfLine
                                                     : placeholder::SlowPath));
  return Call;
}

CallWindows ProbeBuilder::unpack(Value *Pair) {
  return {CreateExtractValue(Pair, 0), CreateExtractValue(Pair, 1)};
}

CallWindows ProbeBuilder::startCall(SiteRef Site, Expansion How) {
  return unpack(emit(placeholder::Start, windowsType(getContext()),
                     {Site.Handle, Site.Cell}, How));
}

void ProbeBuilder::countCall(SiteRef Site) {
  emit(placeholder::Count, windowsType(getContext()), {Site.Handle, Site.Cell},
       Expansion::Inline);
}

CallWindows ProbeBuilder::enterCall(SiteRef Site, Expansion How) {
  return unpack(emit(placeholder::Enter, windowsType(getContext()),
                     {Site.Handle, Site.Cell}, How));
}

void ProbeBuilder::finishCall(Value *Caller, Expansion How) {
  emit(placeholder::Finish, getVoidTy(), {Caller}, How);
}

CallWindows ProbeBuilder::moveTo(SiteRef Site, Value *Caller, Value *Hits,
                                 Expansion How) {
  return unpack(emit(placeholder::Move, windowsType(getContext()),
                     {Site.Handle, Site.Cell, Caller, Hits}, How));
}

Value *ProbeBuilder::currentWindow() {
  Value *None = ConstantPointerNull::get(bytePointer(getContext()));
  return CreateExtractValue(emit(placeholder::Start, windowsType(getContext()),
                                 {None, None}, Expansion::Inline),
                            0);
}

} // namespace dwell
