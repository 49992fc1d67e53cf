#include "pass/probes/CallProbes.h"

#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Support/Path.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

#include "common/names/Names.h"
#include "pass/probes/BodyProbes.h"
#include "pass/probes/OwnDefinitions.h"
#include "pass/probes/ProbeBuilder.h"
#include "pass/rules/Attributes.h"
#include "pass/rules/LibraryNames.h"
#include "pass/support/Calls.h"
#include "pass/support/Compat.h"

using namespace llvm;

namespace dwell {
namespace {

/// A signed function has this word just before its entry. The entry lies 16
/// bytes past a multiple of 32, so both are always in the same page.
constexpr uint64_t Signature = 0x8d3a'6c6c'6577'64cc;
constexpr unsigned SignedAlignment = 32, SignedOffset = 16;

/// Leaves out musttail calls, because no probe may follow one.
template <class Predicate>
SmallVector<CallBase *> findCalls(Function &F, Predicate IsWanted) {
  SmallVector<CallBase *> Calls;
  for (Instruction &I : instructions(F))
    if (auto *Call = dyn_cast<CallBase>(&I); Call && !Call->isMustTailCall() &&
                                             !Call->isInlineAsm() &&
                                             IsWanted(*Call))
      Calls.push_back(Call);
  return Calls;
}

/// Adds FinishCall where \p Call returns and, for an invoke, where it unwinds.
/// If a plain call throws, the FinishCall of the whole function covers it.
void finishAfter(CallBase &Call, Value *Caller, Expansion How) {
  // A wait is unwound from this probe, so its line stands for that of the call.
  ProbeBuilder Returned(afterReturnOf(Call));
  Returned.SetCurrentDebugLocation(Call.getDebugLoc());
  Returned.finishCall(Caller, How);
  auto *Invoke = dyn_cast<InvokeInst>(&Call);
  if (!Invoke || !Invoke->getUnwindDest()->isLandingPad())
    return;
  BasicBlock *Pad = Invoke->getUnwindDest();
  if (!Pad->getSinglePredecessor())
    Pad = SplitBlockPredecessors(Pad, {Invoke->getParent()}, ".thrown");
  ProbeBuilder(&*Pad->getFirstInsertionPt())
      .finishCall(Caller, Expansion::OutOfLine);
}

/// Whether the caller must time \p Call. It need not if the callee has probes
/// of its own and the linker cannot replace it with another definition.
bool needsNestedCall(const CallBase &Call) {
  const Function *Callee = calleeOf(Call);
  return Callee && Callee->hasFnAttribute(attr::External) &&
         !(Callee->hasFnAttribute(attr::Wrapped) &&
           Callee->hasExactDefinition()) &&
         !Call.hasFnAttr(Attribute::ReturnsTwice);
}

SiteInfo siteOfDirect(const Function &Callee, SourceFiles &Files) {
  if (Callee.isDeclarationForLinker())
    return {abi::SiteKind::ExternalCall, sourceName(symbolOf(Callee)).str()};
  SiteInfo Site = siteOf(Callee, Files);
  Site.Kind = abi::SiteKind::ExternalCall;
  return Site;
}

void wrapDirect(CallBase &Call, SiteTable &Sites, SiteTable &LibcSites) {
  Function &Callee = *calleeOf(Call);
  const bool MayBeOwn =
      Callee.getFnAttribute(attr::External).getValueAsString() ==
          attr::IfFromLibc &&
      !isReserved(symbolOf(Callee));
  SiteRef Site =
      (MayBeOwn ? LibcSites : Sites).add(siteOfDirect(Callee, Sites.files()));
  ProbeBuilder Builder(&Call);
  // With no record, the probe leaves the context as it is. The site's cell then
  // never gets a slot.
  if (MayBeOwn)
    Site.Handle =
        Builder.CreateSelect(isFromLibc(Builder, Callee), Site.Handle,
                             Constant::getNullValue(Site.Handle->getType()));
  finishAfter(Call, Builder.startCall(Site).Caller, Expansion::Inline);
}

SiteInfo siteOfIndirect(const CallBase &Call) {
  const DILocation *Where = Call.getDebugLoc();
  const std::string Name =
      Where && Where->getLine()
          ? ("indirect call at " + sys::path::filename(Where->getFilename()) +
             ":" + Twine(Where->getLine()))
                .str()
          : ("indirect call in " +
             originalSymbol(symbolOf(*Call.getFunction())))
                .str();
  return {abi::SiteKind::ExternalCall, Name};
}

Value *isSigned(IRBuilder<> &Builder, Value *Target) {
  Value *Address = Builder.CreatePtrToInt(Target, Builder.getInt64Ty());
  Value *IsPlaced =
      Builder.CreateICmpEQ(Builder.CreateAnd(Address, SignedAlignment - 1),
                           Builder.getInt64(SignedOffset));
  // The word lies in the same aligned 32 bytes as the target, so the load
  // cannot fault even if the target is not signed.
  Value *Word = Builder.CreateOr(
      Builder.CreateAnd(Address, ~uint64_t{SignedAlignment - 1}),
      SignedOffset - sizeof Signature);
  LoadInst *Found = Builder.CreateLoad(
      Builder.getInt64Ty(),
      Builder.CreateIntToPtr(Word, pointerTo(Builder.getInt64Ty())));
  Found->setMetadata("nosanitize", MDNode::get(Builder.getContext(), {}));
  return Builder.CreateAnd(
      IsPlaced, Builder.CreateICmpEQ(Found, Builder.getInt64(Signature)));
}

void wrapIndirect(CallBase &Call, SiteTable &Sites) {
  IRBuilder<> Builder(&Call);
  Instruction *IfProfiled, *IfExternal;
  SplitBlockAndInsertIfThenElse(isSigned(Builder, Call.getCalledOperand()),
                                &Call, &IfProfiled, &IfExternal);
  Builder.SetInsertPoint(&Call);
  PHINode *Caller = Builder.CreatePHI(bytePointer(Call.getContext()), 2);
  Caller->addIncoming(ProbeBuilder(IfProfiled).currentWindow(),
                      IfProfiled->getParent());
  Caller->addIncoming(ProbeBuilder(IfExternal)
                          .startCall(Sites.add(siteOfIndirect(Call)))
                          .Caller,
                      IfExternal->getParent());
  finishAfter(Call, Caller, Expansion::Inline);
}

/// Tells the runtime when \p Call, which is setjmp or its like, has returned
/// from a jump.
void reportSecondReturn(CallBase &Call) {
  afterAllocas(*Call.getFunction());
  Instruction *Next = afterReturnOf(Call);
  ProbeBuilder Builder(SplitBlockAndInsertIfThen(
      IRBuilder<>(Next).CreateIsNotNull(&Call), Next, /*Unreachable=*/false));
  Builder.reportHostCall(abi::HostCall::AfterJump, nullptr,
                         Builder.frameAddress());
}

} // namespace

bool mayThrowFromExternal(const CallBase &Call, bool Indirect) {
  if (Call.isMustTailCall() || !needsNestedCall(Call))
    return Indirect && Call.isIndirectCall() && !Call.isMustTailCall();
  // libc's functions unwind only to end a thread that is cancelled.
  const Function &Callee = *calleeOf(Call);
  return startsWith(Callee.getName(), "_Z") ||
         Callee.getFnAttribute(attr::External).getValueAsString() !=
             attr::IfFromLibc;
}

void wrapExternalCalls(Function &F, SiteTable &Sites, SiteTable &LibcSites,
                       bool Indirect) {
  for (CallBase *Call : findCalls(F, needsNestedCall))
    wrapDirect(*Call, Sites, LibcSites);
  if (Indirect)
    for (CallBase *Call : findCalls(
             F, [](const CallBase &Each) { return Each.isIndirectCall(); }))
      wrapIndirect(*Call, Sites);
}

void signFunction(Function &F) {
  if (F.hasPrefixData() || (F.hasLocalLinkage() && !F.hasAddressTaken()) ||
      F.getAlign().valueOrOne() > SignedOffset)
    return;
  const uint64_t Prefix[SignedOffset / sizeof Signature] = {0, Signature};
  F.setPrefixData(ConstantDataArray::get(F.getContext(), Prefix));
  F.setAlignment(Align(SignedAlignment));
}

void restoreAfterJumps(Function &F) {
  auto Switches = [](const CallBase &Call) {
    const Function *Callee = calleeOf(Call);
    return Callee && Callee->isDeclaration() &&
           switchesStacks(Callee->getName());
  };
  for (CallBase *Call : findCalls(F, [&](const CallBase &Each) {
         return returnsTwice(Each) || Switches(Each);
       })) {
    if (Switches(*Call) && Call->getCalledOperand()->getName() != "getcontext")
      ProbeBuilder(Call).reportHostCall(abi::HostCall::BeforeStackSwitch);
    else if (!Switches(*Call) && Call->getType()->isIntegerTy())
      reportSecondReturn(*Call);
    // A fiber may resume on another thread, and only the slow path checks which
    // thread a window belongs to.
    finishAfter(*Call, ProbeBuilder(Call).currentWindow(),
                Switches(*Call) ? Expansion::SlowPath : Expansion::Inline);
  }
}

} // namespace dwell
