#include "pass/probes/ProbeBuilder.h"

#include "llvm/IR/Intrinsics.h"
#include "llvm/IR/Module.h"

#include "pass/rules/Attributes.h"
#include "pass/support/Compat.h"

using namespace llvm;

namespace dwell {

static StringRef calleeNameOf(const Instruction &I) {
  const auto *Call = dyn_cast<CallInst>(&I);
  const Function *Callee = Call ? Call->getCalledFunction() : nullptr;
  return Callee ? Callee->getName() : "";
}

bool isPlaceholder(const Instruction &I) {
  const StringRef Name = calleeNameOf(I);
  return startsWith(Name, "dwell.") && is_contained(placeholder::All, Name);
}

bool isPlaceholder(const Instruction &I, StringRef Kind) {
  return calleeNameOf(I) == Kind;
}

bool countsWork(const Instruction &I) {
  const StringRef Name = calleeNameOf(I);
  return Name == placeholder::FindTally || Name == placeholder::CheckTally ||
         Name == placeholder::AddWork;
}

bool isProbe(const Instruction &I) {
  const StringRef Name = calleeNameOf(I);
  return startsWith(Name, "dwell.") ||
         Name == DWELL_SYMBOL_NAME(DWELL_FINISH_TIMED);
}

bool isAddedByPass(const Instruction &I) {
  if (const auto *Part = dyn_cast<ExtractValueInst>(&I))
    if (const auto *Whole = dyn_cast<Instruction>(Part->getAggregateOperand()))
      return isProbe(*Whole);
  const auto *Call = dyn_cast<CallBase>(&I);
  return isProbe(I) ||
         (Call && startsWith(Call->getCalledOperand()->getName(), "__dwell_"));
}

CallInst *firstProbeOf(Function &F) {
  for (Instruction &I : F.getEntryBlock())
    if (isPlaceholder(I, placeholder::Start) ||
        isPlaceholder(I, placeholder::Count))
      return cast<CallInst>(&I);
  return nullptr;
}

Value *firstCellOf(Function &F) {
  const CallInst *Probe = firstProbeOf(F);
  return Probe && !isa<ConstantPointerNull>(Probe->getArgOperand(1))
             ? Probe->getArgOperand(1)
             : nullptr;
}

StructType *windowsType(LLVMContext &Context) {
  return StructType::get(bytePointer(Context), bytePointer(Context));
}

CallInst *ProbeBuilder::callRuntime(StringRef Name, Type *Result,
                                    ArrayRef<Value *> Arguments) {
  Module &M = *GetInsertBlock()->getModule();
  Function *Callee = M.getFunction(Name);
  if (!Callee) {
    SmallVector<Type *, 4> Parameters;
    for (const Value *Argument : Arguments)
      Parameters.push_back(Argument->getType());
    Callee = Function::Create(FunctionType::get(Result, Parameters, false),
                              GlobalValue::ExternalLinkage, Name, M);
    Callee->setDoesNotThrow();
    Callee->addFnAttr(attr::Selected);
    // A mark on one function must not change where it or its callers are
    // inlined.
    Callee->addFnAttr(attr::InlineCost, "0");
  }
  return CreateCall(Callee, Arguments);
}

CallInst *ProbeBuilder::emit(StringRef Name, Type *Result,
                             ArrayRef<Value *> Arguments, Expansion How) {
  CallInst *Call = callRuntime(Name, Result, Arguments);
  if (Function &Placeholder = *Call->getCalledFunction();
      !Placeholder.willReturn()) {
    Placeholder.setWillReturn();
    Placeholder.setOnlyAccessesInaccessibleMemory();
  }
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

void ProbeBuilder::countCall(SiteRef Site, Expansion How) {
  emit(placeholder::Count, windowsType(getContext()), {Site.Handle, Site.Cell},
       How);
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

void ProbeBuilder::extendChain(Value *Cell, Value *Own, Value *Callers) {
  emit(placeholder::Chain, getVoidTy(), {Cell, Own, Callers},
       Expansion::SlowPath);
}

void ProbeBuilder::findTally(Value *Map, uint64_t Hash, Expansion How) {
  emit(placeholder::FindTally, getVoidTy(), {Map, getInt64(Hash)}, How);
}

void ProbeBuilder::checkTally(Expansion How) {
  emit(placeholder::CheckTally, getVoidTy(), {}, How);
}

void ProbeBuilder::addWork(Value *Counter, Value *Amount) {
  emit(placeholder::AddWork, getVoidTy(), {Counter, Amount}, Expansion::Inline);
}

Value *ProbeBuilder::frameAddress() {
  return CreateIntrinsic(Intrinsic::frameaddress, {bytePointer(getContext())},
                         {getInt32(0)});
}

Value *ProbeBuilder::startTiming(SiteRef Site) {
  return callRuntime(DWELL_SYMBOL_NAME(DWELL_START_TIMED),
                     StructType::get(getInt64Ty(), getInt64Ty()),
                     {Site.Handle, frameAddress()});
}

void ProbeBuilder::finishTimedCall(SiteRef Site, Value *Caller, Value *Start) {
  callRuntime(DWELL_SYMBOL_NAME(DWELL_FINISH_TIMED), getVoidTy(),
              {Site.Handle, Caller, CreateExtractValue(Start, 0),
               CreateExtractValue(Start, 1)});
}

CallInst *ProbeBuilder::reportCoroutine(StringRef Name,
                                        ArrayRef<Value *> Pointers) {
  SmallVector<Value *, 3> Arguments;
  for (Value *Each : Pointers)
    Arguments.push_back(CreatePointerCast(Each, bytePointer(getContext())));
  return callRuntime(Name, getVoidTy(), Arguments);
}

Value *ProbeBuilder::reportHostCall(abi::HostCall Kind, Value *Number,
                                    Value *Pointer) {
  PointerType *Bytes = bytePointer(getContext());
  return callRuntime(DWELL_SYMBOL_NAME(DWELL_HOST_CALL), Bytes,
                     {getInt32(static_cast<unsigned>(Kind)),
                      Number ? CreateTrunc(Number, getInt32Ty()) : getInt32(0),
                      Pointer ? CreatePointerCast(Pointer, Bytes)
                              : ConstantPointerNull::get(Bytes)});
}

} // namespace dwell
