#include "pass/probes/BodyProbes.h"

#include "llvm/ADT/DepthFirstIterator.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Local.h"
#include "llvm/Transforms/Utils/PromoteMemToReg.h"

#include "pass/probes/BriefPaths.h"
#include "pass/probes/Personality.h"
#include "pass/probes/RareOrLong.h"
#include "pass/rules/Attributes.h"
#include "pass/support/Calls.h"
#include "pass/support/Compat.h"

using namespace llvm;

namespace dwell {
namespace {

/// Returns the call before \p End that the back end could turn into a jump if
/// \p End returned \p Result, or null. \p Result is null for void.
CallInst *siblingCallBefore(Instruction &End, const Value *Result) {
  Instruction *Before = End.getPrevNode();
  while (Before && (Before->isDebugOrPseudoInst() ||
                    Before->isLifetimeStartOrEnd() || isa<BitCastInst>(Before)))
    Before = Before->getPrevNode();
  auto *Call = dyn_cast_or_null<CallInst>(Before);
  if (!Call || !Call->isTailCall() || Call->isInlineAsm() ||
      startsWith(Call->getCalledOperand()->getName(), "dwell."))
    return nullptr;
  return !Result || isa<UndefValue>(Result) ||
                 Result->stripPointerCasts() == Call
             ? Call
             : nullptr;
}

SmallVector<LandingPadInst *> padsOf(Function &F) {
  SmallVector<LandingPadInst *> Pads;
  for (BasicBlock &Block : F)
    if (LandingPadInst *Pad = Block.getLandingPadInst())
      Pads.push_back(Pad);
  return Pads;
}

/// Gives a new landing pad to the wanted calls that can throw and have none, so
/// that FinishCall can run during unwinding. Returns the pad's resume, or null
/// if there are no such calls.
Instruction *catchEscapes(Function &F, ArrayRef<LandingPadInst *> Pads,
                          function_ref<bool(const CallBase &)> IsWanted) {
  if (F.doesNotThrow())
    return nullptr;
  // Unless a pad is a cleanup, exceptions that it does not catch bypass it.
  for (LandingPadInst *Pad : Pads)
    Pad->setCleanup(true);
  SmallVector<CallInst *> Calls;
  for (Instruction &I : instructions(F))
    if (auto *Call = dyn_cast<CallInst>(&I);
        Call && !Call->doesNotThrow() && !Call->isInlineAsm() &&
        !isa<IntrinsicInst>(Call) && IsWanted(*Call))
      Calls.push_back(Call);
  if (Calls.empty())
    return nullptr;

  IRBuilder<> Builder(BasicBlock::Create(F.getContext(), "dwell.unwind", &F));
  LandingPadInst *Pad = Builder.CreateLandingPad(
      Pads.empty()
          ? StructType::get(bytePointer(F.getContext()), Builder.getInt32Ty())
          : Pads[0]->getType(),
      0);
  Pad->setCleanup(true);
  Instruction *Resume = Builder.CreateResume(Pad);
  // In reverse order, each split of a block moves few instructions.
  for (CallInst *Call : reverse(Calls)) {
    if (Call->isTailCall())
      Call->addFnAttr(Attribute::get(F.getContext(), attr::WasTail));
    changeToInvokeAndSplitBasicBlock(Call, Pad->getParent());
  }
  return Resume;
}

/// \p Own are the landing pads that \p F had before catchEscapes, which
/// returned \p Resume.
void choosePersonality(Function &F, ArrayRef<LandingPadInst *> Own,
                       Instruction *Resume, bool MayBeInlined) {
  SmallVector<LandingPadInst *> Pads(Own.begin(), Own.end());
  if (Resume)
    Pads.push_back(Resume->getParent()->getLandingPadInst());
  if (Pads.empty() || F.doesNotThrow())
    return;
  if (MayBeInlined)
    useInlinablePersonality(F, Pads);
  else if (Own.empty())
    useCleanupPersonality(F);
}

/// Whether all that follows \p Pad is to free memory, and then to unwind
/// further or end the program. Such a pad need not know its context.
bool onlyFreesMemory(LandingPadInst &Pad) {
  auto IsSimple = [](const Instruction &I) {
    const auto *Call = dyn_cast<CallBase>(&I);
    if (!Call || isa<IntrinsicInst>(Call))
      return !isa<ReturnInst>(I);
    const Function *Callee = calleeOf(*Call);
    return Callee && (Callee->getName() == "__clang_call_terminate" ||
                      (Callee->isDeclaration() &&
                       (startsWith(Callee->getName(), "_Zdl") ||
                        Callee->getName() == "__cxa_free_exception")));
  };
  return all_of(depth_first(Pad.getParent()), [&](const BasicBlock *Block) {
    return all_of(*Block, IsSimple);
  });
}

/// Whether \p I is of a kind that unpacks an argument, stores it in the frame
/// or tells a debugger where it is.
bool placesArgument(const Instruction &I) {
  auto IsInFrame = [](const Value *Address) {
    return isa<AllocaInst>(Address->stripInBoundsConstantOffsets());
  };
  if (const auto *Store = dyn_cast<StoreInst>(&I))
    return IsInFrame(Store->getPointerOperand());
  // A load that has a line belongs to a statement, or to its line's probe.
  if (const auto *Load = dyn_cast<LoadInst>(&I))
    return IsInFrame(Load->getPointerOperand()) && !Load->getDebugLoc();
  if (const auto *Copy = dyn_cast<MemCpyInst>(&I))
    return IsInFrame(Copy->getDest()) && IsInFrame(Copy->getSource());
  return I.isDebugOrPseudoInst() || IsInFrame(&I) ||
         isa<TruncInst, FPTruncInst, ZExtInst, BitCastInst, ExtractElementInst>(
             I) ||
         (I.getOpcode() == Instruction::LShr && isa<Argument>(I.getOperand(0)));
}

/// Returns a place that control passes just when it comes to \p Block from the
/// other side of the border of the brief blocks.
Instruction *onCrossingInto(BasicBlock &Block, const BriefPaths &Brief) {
  SmallSetVector<BasicBlock *, 4> Others;
  bool AreAll = true;
  for (BasicBlock *From : predecessors(&Block))
    if (Brief.Blocks.count(From) != Brief.Blocks.count(&Block))
      Others.insert(From);
    else
      AreAll = false;
  return AreAll ? &*Block.getFirstInsertionPt()
                : SplitBlockPredecessors(&Block, Others.getArrayRef(), ".dwell")
                      ->getTerminator();
}

/// Makes a function current just while it is off its brief paths, and keeps its
/// caller's window in \p Caller meanwhile. Nothing is kept along a brief path,
/// which therefore needs no more registers than it did without probes.
void probeCrossings(const BriefPaths &Brief, SiteRef Site, AllocaInst &Caller) {
  for (const auto &[Block, IsRare] : Brief.Crossings) {
    const Expansion How = IsRare ? Expansion::OutOfLine : Expansion::Inline;
    ProbeBuilder Builder(onCrossingInto(*Block, Brief));
    if (Brief.Blocks.count(Block))
      Builder.finishCall(Builder.CreateLoad(Caller.getAllocatedType(), &Caller),
                         How);
    else
      Builder.CreateStore(Builder.enterCall(Site, How).Caller, &Caller);
  }
}

} // namespace

Instruction *afterAllocas(Function &F) {
  Instruction *First = nullptr;
  for (Instruction &I : make_early_inc_range(F.getEntryBlock())) {
    const auto *Alloca = dyn_cast<AllocaInst>(&I);
    if (!Alloca || !Alloca->isStaticAlloca())
      First = First ? First : &I;
    else if (First)
      I.moveBefore(F.getEntryBlock(), First->getIterator());
  }
  return First;
}

Instruction *afterArguments(Function &F) {
  Instruction *First = afterAllocas(F);
  while (placesArgument(*First))
    First = First->getNextNode();
  return First;
}

void giveSiblingCallsTheirReturns(Function &F) {
  SmallVector<std::pair<ReturnInst *, BasicBlock *>> Edges;
  for (BasicBlock &Block : F) {
    auto *Return = dyn_cast<ReturnInst>(Block.getTerminator());
    if (!Return || !all_of(Block, [&](const Instruction &I) {
          return &I == Return || isa<PHINode>(I) || I.isDebugOrPseudoInst() ||
                 I.isLifetimeStartOrEnd();
        }))
      continue;
    const Value *Result = Return->getReturnValue();
    for (BasicBlock *From : predecessors(&Block))
      if (isa<BranchInst>(From->getTerminator()) &&
          From->getSingleSuccessor() &&
          siblingCallBefore(*From->getTerminator(),
                            Result ? Result->DoPHITranslation(&Block, From)
                                   : nullptr))
        Edges.emplace_back(Return, From);
  }
  for (auto [Return, From] : Edges)
    FoldReturnIntoUncondBranch(Return, Return->getParent(), From);
  if (!Edges.empty())
    removeUnreachableBlocks(F);
}

SmallVector<Instruction *> findExits(Function &F, bool KeepTailCalls) {
  SmallVector<Instruction *> Exits;
  for (BasicBlock &Block : F) {
    Instruction *End = Block.getTerminator();
    if (!isa<ReturnInst, ResumeInst>(End))
      continue;
    CallInst *Jump = Block.getTerminatingMustTailCall();
    if (auto *Return = dyn_cast<ReturnInst>(End);
        Return && KeepTailCalls && !Jump)
      Jump = siblingCallBefore(*Return, Return->getReturnValue());
    Exits.push_back(Jump ? Jump : End);
  }
  return Exits;
}

SiteInfo siteOfBody(const Function &F, SiteTable &Sites, Wrapping When) {
  SiteInfo Info = siteOf(F, Sites.files());
  Info.StartsFunction = When != Wrapping::Early;
  Info.IsTimed = F.hasFnAttribute(attr::Timed);
  Info.CountsWork = F.hasFnAttribute(attr::Work);
  // Its table is finished before the optimiser has found the sibling calls.
  Info.MayJump = When == Wrapping::Early;
  return Info;
}

Instruction *wrapBody(Function &F, SiteTable &Sites, Wrapping When,
                      bool KeepTailCalls) {
  F.addFnAttr(attr::Wrapped);
  if (KeepTailCalls)
    giveSiblingCallsTheirReturns(F);
  SmallVector<Instruction *> Exits = findExits(F, KeepTailCalls);
  SmallVector<LandingPadInst *> Pads = padsOf(F);
  Instruction *Resume = catchEscapes(F, Pads, [&](const CallBase &Call) {
    return !is_contained(Exits, &Call);
  });
  choosePersonality(F, Pads, Resume, When != Wrapping::Last);
  if (Resume)
    Exits.push_back(Resume);

  const bool IsTimed = F.hasFnAttribute(attr::Timed);
  const BriefPaths Brief =
      When == Wrapping::Early || IsTimed ? BriefPaths() : BriefPaths::of(F);
  const Expansion How =
      When == Wrapping::Last && Brief.empty() && isRareOrLong(F)
          ? Expansion::OutOfLine
          : Expansion::Inline;
  // It is decided before the probes add calls of their own.
  erase_if(Pads, [&](LandingPadInst *Pad) {
    return When == Wrapping::Last && onlyFreesMemory(*Pad);
  });
  SiteInfo Info = siteOfBody(F, Sites, When);
  Info.HasBriefPath = !Brief.empty();
  const SiteRef Site = Sites.add(std::move(Info));
  ProbeBuilder Entry(afterArguments(F));
  // The probe is no part of the first statement. Lowering gives it a line.
  Entry.SetCurrentDebugLocation({});
  AllocaInst *Caller = IRBuilder<>(&F.getEntryBlock().front())
                           .CreateAlloca(bytePointer(F.getContext()));
  Instruction *Own = nullptr;
  if (Brief.empty()) {
    const CallWindows Windows = Entry.startCall(Site, How);
    Entry.CreateStore(Windows.Caller, Caller);
    Own = cast<Instruction>(Windows.Callee);
  } else {
    Entry.countCall(Site);
  }

  Value *Start = IsTimed ? Entry.startTiming(Site) : nullptr;

  auto CallerAt = [&](IRBuilder<> &Builder) {
    return Builder.CreateLoad(Caller->getAllocatedType(), Caller);
  };
  for (Instruction *Exit : Exits)
    if (ProbeBuilder Builder(Exit); IsTimed)
      Builder.finishTimedCall(Site, CallerAt(Builder), Start);
    else if (!Brief.Blocks.count(Exit->getParent()))
      Builder.finishCall(CallerAt(Builder),
                         isa<ResumeInst>(Exit) ? Expansion::OutOfLine : How);
  // Each other landing pad makes this function's context current again, because
  // the exception may have passed through frames that ran no FinishCall, such
  // as C's. Looking the window up here saves a register on the normal path.
  for (LandingPadInst *Pad : Pads) {
    ProbeBuilder Builder(Pad->getNextNode());
    Builder.moveTo(Site, CallerAt(Builder), Builder.getInt64(0),
                   Expansion::OutOfLine);
  }
  probeCrossings(Brief, Site, *Caller);
  DominatorTree Dominators(F);
  PromoteMemToReg(Caller, Dominators);
  return Own;
}

void countBody(Function &F, SiteTable &Sites, Wrapping When) {
  F.addFnAttr(attr::Wrapped);
  SiteInfo Info = siteOfBody(F, Sites, When);
  Info.Kind = abi::SiteKind::Counted;
  Info.HasBriefPath = true;
  const Expansion How = When == Wrapping::Last && isRareOrLong(F)
                            ? Expansion::OutOfLine
                            : Expansion::Inline;
  ProbeBuilder Entry(afterArguments(F));
  Entry.SetCurrentDebugLocation({});
  Entry.countCall(Sites.add(std::move(Info)), How);
}

void givePadsTo(Function &F, function_ref<bool(const CallBase &)> IsWanted,
                Wrapping When) {
  if (none_of(instructions(F), [&](const Instruction &I) {
        const auto *Call = dyn_cast<CallBase>(&I);
        return Call && !Call->doesNotThrow() && IsWanted(*Call);
      }))
    return;
  const SmallVector<LandingPadInst *> Pads = padsOf(F);
  choosePersonality(F, Pads, catchEscapes(F, Pads, IsWanted),
                    When != Wrapping::Last);
}

void setApartFromInlinedCopies(Function &F, SiteTable &Sites) {
  Value *Shared = firstCellOf(F);
  if (!Shared)
    return;
  Value *Own = Sites.add(siteOfBody(F, Sites, Wrapping::Last)).Cell;
  for (Instruction &I : instructions(F))
    I.replaceUsesOfWith(Shared, Own);
}

} // namespace dwell
