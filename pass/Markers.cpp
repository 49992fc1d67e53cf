#include "pass/Markers.h"

#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

#include "pass/Compat.h"
#include "pass/Marks.h"

using namespace llvm;

namespace dwell {

StructType *windowsType(LLVMContext &Context) {
  return StructType::get(bytePointer(Context), bytePointer(Context));
}

CallInst *ProbeBuilder::emit(StringRef Name, Type *Result,
                             ArrayRef<Value *> Arguments, Expansion How) {
  Module &M = *GetInsertBlock()->getModule();
  Function *Marker = M.getFunction(Name);
  if (!Marker) {
    SmallVector<Type *, 4> Parameters;
    for (const Value *Argument : Arguments)
      Parameters.push_back(Argument->getType());
    Marker = Function::Create(FunctionType::get(Result, Parameters, false),
                              GlobalValue::ExternalLinkage, Name, M);
    Marker->setDoesNotThrow();
    Marker->setWillReturn();
    Marker->setOnlyAccessesInaccessibleMemory();
    Marker->addFnAttr(mark::Selected);
  }
  CallInst *Call = CreateCall(Marker, Arguments);
  if (How == Expansion::OutOfLine)
    Call->addFnAttr(Attribute::get(getContext(), marker::OutOfLine));
  return Call;
}

CallWindows ProbeBuilder::unpack(Value *Pair) {
  return {CreateExtractValue(Pair, 0), CreateExtractValue(Pair, 1)};
}

CallWindows ProbeBuilder::startCall(SiteRef Site) {
  return unpack(emit(marker::Start, windowsType(getContext()),
                     {Site.Record, Site.Cell}, Expansion::Inline));
}

void ProbeBuilder::finishCall(Value *Caller, Expansion How) {
  emit(marker::Finish, getVoidTy(), {Caller}, How);
}

CallWindows ProbeBuilder::moveTo(SiteRef Site, Value *Caller, Value *Hits,
                                 Expansion How) {
  return unpack(emit(marker::Move, windowsType(getContext()),
                     {Site.Record, Site.Cell, Caller, Hits}, How));
}

Value *ProbeBuilder::currentWindow() {
  Value *None = ConstantPointerNull::get(bytePointer(getContext()));
  return CreateExtractValue(emit(marker::Start, windowsType(getContext()),
                                 {None, None}, Expansion::Inline),
                            0);
}

Instruction *afterReturnOf(CallBase &Call) {
  auto *Invoke = dyn_cast<InvokeInst>(&Call);
  if (!Invoke)
    return Call.getNextNode();
  BasicBlock *Next = Invoke->getNormalDest();
  if (!Next->getSinglePredecessor())
    Next = SplitBlockPredecessors(Next, {Invoke->getParent()}, ".returned");
  return &*Next->getFirstInsertionPt();
}

} // namespace dwell
