#include "pass/CallProbes.h"

#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Support/Path.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

#include "pass/Compat.h"
#include "pass/LibraryNames.h"
#include "pass/Markers.h"
#include "pass/Selection.h"

using namespace llvm;

namespace dwell {
namespace {

/// The word before a signed function's entry. Such an entry is 16 bytes past a
/// multiple of 32, so the word is always in the same page.
constexpr uint64_t Signature = 0x8d3a'6c6c'6577'64cc;
constexpr unsigned SignedAlignment = 32, SignedOffset = 16;

/// A musttail call leaves no room for a probe after it.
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

/// After a plain call that throws, the whole function is finished instead.
void finishAfter(CallBase &Call, Value *Caller, Expansion How) {
  ProbeBuilder(afterReturnOf(Call)).finishCall(Caller, How);
  auto *Invoke = dyn_cast<InvokeInst>(&Call);
  if (!Invoke || !Invoke->getUnwindDest()->isLandingPad())
    return;
  BasicBlock *Pad = Invoke->getUnwindDest();
  if (!Pad->getSinglePredecessor())
    Pad = SplitBlockPredecessors(Pad, {Invoke->getParent()}, ".thrown");
  ProbeBuilder(&*Pad->getFirstInsertionPt())
      .finishCall(Caller, Expansion::OutOfLine);
}

/// A body that is sure to be the one called does its own timing.
bool needsNestedCall(const CallBase &Call) {
  const Function *Callee = calleeOf(Call);
  return Callee && Callee->hasFnAttribute(mark::External) &&
         !(Callee->hasFnAttribute(mark::Wrapped) &&
           Callee->hasExactDefinition()) &&
         !Call.hasFnAttr(Attribute::ReturnsTwice);
}

SiteInfo siteOfDirect(const Function &Callee) {
  SiteInfo Site = {abi::SiteKind::ExternalCall, symbolOf(Callee).str(), {}};
  if (Callee.isDeclarationForLinker()) {
    Site.Symbol = sourceName(symbolOf(Callee)).str();
  } else {
    Site.Where = placeOf(Callee);
    Site.IsLocal = Callee.hasLocalLinkage();
  }
  return Site;
}

SiteInfo siteOfIndirect(const CallBase &Call) {
  const DILocation *Where = Call.getDebugLoc();
  const std::string Name =
      Where && Where->getLine()
          ? ("indirect call at " + sys::path::filename(Where->getFilename()) +
             ":" + Twine(Where->getLine()))
                .str()
          : ("indirect call in " + symbolOf(*Call.getFunction())).str();
  return {abi::SiteKind::ExternalCall, Name, {}};
}

Value *isSigned(IRBuilder<> &Builder, Value *Target) {
  Value *Address = Builder.CreatePtrToInt(Target, Builder.getInt64Ty());
  Value *IsPlaced =
      Builder.CreateICmpEQ(Builder.CreateAnd(Address, SignedAlignment - 1),
                           Builder.getInt64(SignedOffset));
  // Always inside the entry's own 32 bytes, so it cannot fault.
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

} // namespace

void wrapExternalCalls(Function &F, SiteTable &Sites, bool Indirect) {
  for (CallBase *Call : findCalls(F, needsNestedCall)) {
    const SiteRef Site = Sites.add(siteOfDirect(*calleeOf(*Call)));
    finishAfter(*Call, ProbeBuilder(Call).startCall(Site).Caller,
                Expansion::Inline);
  }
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
         return Each.hasFnAttr(Attribute::ReturnsTwice) || Switches(Each) ||
                Each.getCalledOperand()->getName() == "llvm.eh.sjlj.setjmp";
       }))
    // Only the slow path checks which thread a window is from.
    finishAfter(*Call, ProbeBuilder(Call).currentWindow(),
                Switches(*Call) ? Expansion::OutOfLine : Expansion::Inline);
}

} // namespace dwell
