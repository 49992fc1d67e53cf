#include "pass/plugin/Instrument.h"

#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/IR/Module.h"

#include "pass/lowering/Lowering.h"
#include "pass/probes/BodyProbes.h"
#include "pass/probes/CallProbes.h"
#include "pass/probes/Coroutines.h"
#include "pass/probes/EndLines.h"
#include "pass/probes/HostCalls.h"
#include "pass/probes/InlinedNames.h"
#include "pass/probes/LineProbes.h"
#include "pass/probes/LockProbes.h"
#include "pass/probes/OpenMP.h"
#include "pass/probes/OwnDefinitions.h"
#include "pass/probes/SiblingCalls.h"
#include "pass/rules/Attributes.h"
#include "pass/rules/LibraryNames.h"
#include "pass/selection/Selection.h"
#include "pass/support/Calls.h"
#include "pass/support/Compat.h"
#include "pass/support/Diagnostics.h"
#include "pass/work/WorkCounter.h"

using namespace llvm;

namespace dwell {
namespace {

/// Returns a list, because adding probes adds functions to the module.
SmallVector<Function *> unfinishedDefinitions(Module &M) {
  SmallVector<Function *> Found;
  for (Function &F : M)
    if (!F.isDeclaration() && !F.hasFnAttribute(attr::Done))
      Found.push_back(&F);
  return Found;
}

/// Removes the attributes that say \p F has no side effects. The optimiser
/// would otherwise delete calls to it, and their counts with them.
void forgetPurity(Function &F) {
  for (const Attribute::AttrKind Kind : PurityAttributes) {
    F.removeFnAttr(Kind);
    for (User *Each : F.users())
      if (auto *Call = dyn_cast<CallBase>(Each); Call && calleeOf(*Call) == &F)
        Call->removeFnAttr(Kind);
  }
}

/// Under LTO any declared function may turn out to have probes. Library
/// functions keep their attributes, which the back end needs to turn sqrt into
/// an instruction.
void forgetAllPurity(Module &M) {
  const TargetLibraryInfoImpl Names{Triple(M.getTargetTriple())};
  const TargetLibraryInfo Library(Names);
  for (Function &F : M)
    if (LibFunc Known; !F.isIntrinsic() &&
                       !(F.isDeclaration() && Library.getLibFunc(F, Known)))
      forgetPurity(F);
}

void wrapEarly(Function &F, const Rules &Chosen, SiteTable &Sites) {
  if (F.hasFnAttribute(attr::Skip) || F.isPresplitCoroutine()) {
    // An external with no probes of its own is timed by its callers, so the
    // calls must survive inlining.
    if (F.hasFnAttribute(attr::External) &&
        !F.hasFnAttribute(Attribute::AlwaysInline))
      F.addFnAttr(Attribute::NoInline);
    return;
  }
  forgetPurity(F);
  // Only a frame of its own tells which counted functions it lies between.
  if (Chosen.Counts == Level::Functions &&
      !F.hasFnAttribute(Attribute::AlwaysInline))
    F.addFnAttr(Attribute::NoInline);
  const bool WantsLines = F.hasFnAttribute(attr::Lines);
  if (WantsLines && F.getSubprogram())
    wrapBodyAndLines(F, Sites, Chosen.WholeLoops);
  else
    wrapBody(F, Sites, Wrapping::Early);
}

bool lacksLineInformation(Module &M) {
  return none_of(M, [](const Function &F) { return F.getSubprogram(); });
}

/// Counts the work of those of \p Ready that ask for it.
void countWork(Module &M, ArrayRef<Function *> Ready, SourceFiles &Files,
               TargetOf Target, bool KeepTailCalls) {
  auto Asks = [](const Function *F) {
    return F->hasFnAttribute(attr::Work) && !F->hasFnAttribute(attr::Skip);
  };
  if (none_of(Ready, Asks))
    return;
  WorkCounter Counter(M, Files);
  for (Function *F : make_filter_range(Ready, Asks))
    Counter.count(*F, Target(*F), KeepTailCalls);
  Counter.finish();
}

void finish(Function &F, const Rules &Chosen, SiteTable &Sites,
            SiteTable &LibcSites, bool IsBeforeLto) {
  F.addFnAttr(attr::Done);
  if (isBlockingCall(symbolOf(F)) || isHostCall(symbolOf(F)))
    markAsOwn(F);
  if (F.hasFnAttribute(Attribute::Naked))
    return remarkOn(F, "has no probes: it is naked");
  if (F.hasFnAttribute(attr::Coroutine))
    setPartApart(F, Sites);
  else if (F.hasFnAttribute(attr::Wrapped))
    setApartFromInlinedCopies(F, Sites);
  const Attribute Skip = F.getFnAttribute(attr::Skip);
  const Wrapping When = IsBeforeLto ? Wrapping::BeforeLto : Wrapping::Last;
  const bool IsCounted = Chosen.Counts == Level::Functions && !Skip.isValid() &&
                         !F.hasFnAttribute(attr::Wrapped) &&
                         !F.hasFnAttribute(attr::External) &&
                         !F.hasFnAttribute(attr::Timed);
  // It has no FinishCall of its own that would end an external's call.
  if (IsCounted)
    givePadsTo(
        F,
        [&](const CallBase &Call) {
          return mayThrowFromExternal(Call, Chosen.ExternalIndirect);
        },
        When);
  if (Skip.isValid())
    remarkOn(F, "has no probes: " + Skip.getValueAsString());
  else
    wrapExternalCalls(F, Sites, LibcSites, Chosen.ExternalIndirect);
  reportHostCalls(F);
  restoreAfterJumps(F);
  if (Skip.isValid())
    return;
  reportContendedLocks(F);
  if (IsCounted)
    countBody(F, Sites, When);
  else if (!F.hasFnAttribute(attr::Wrapped))
    wrapBody(F, Sites, When, Chosen.KeepTailCalls);
  if (Chosen.ExternalIndirect)
    signFunction(F);
}

} // namespace

void instrumentEarly(Module &M, const Compiler &Host, const Rules &Chosen) {
  const SmallVector<Function *> Definitions = unfinishedDefinitions(M);
  if (!isSupportedTarget(M)) {
    // A build may hold files for other targets, and may make warnings errors.
    for (const Function *F : Definitions)
      remarkOn(*F,
               "has no probes: only x86-64 and AArch64 Linux are supported");
    return;
  }
  keepInlinedNames(M);
  SourceFiles Files(M, Host);
  selectFunctions(M, Chosen, Files);
  followOpenMP(M, /*AddsBarriers=*/Chosen.Counts != Level::Functions);
  SiteTable Sites(M, Files);
  bool MustAskForLines = lacksLineInformation(M);
  for (Function *F : Definitions) {
    noteEndLine(*F, Files);
    if (F->hasFnAttribute(attr::Lines) && std::exchange(MustAskForLines, false))
      warnOn(*F, "cannot time lines without line information; add "
                 "-gline-tables-only or -g");
    if (F->isPresplitCoroutine() && !F->hasFnAttribute(attr::Wrapped) &&
        followCoroutine(*F, Sites) && F->hasFnAttribute(attr::Lines))
      remarkOn(*F, "is a coroutine, so only samples give its lines");
    if (!F->hasFnAttribute(attr::Wrapped) &&
        (F->hasFnAttribute(attr::External) || F->hasFnAttribute(attr::Keep) ||
         F->hasFnAttribute(attr::Lines) || F->hasFnAttribute(attr::Timed)))
      wrapEarly(*F, Chosen, Sites);
  }
  Sites.finish();
}

void instrumentLate(Module &M, const Compiler &Host, const Rules &Chosen,
                    TargetOf Target, bool IsBeforeLto) {
  if (!isSupportedTarget(M))
    return;
  SourceFiles Files(M, Host);
  selectFunctions(M, Chosen, Files);
  SiteTable Sites(M, Files);
  SiteTable LibcSites(M, Files, SiteTable::Listing::AtFirstCall);
  SmallVector<Function *> Ready;
  for (Function *F : unfinishedDefinitions(M)) {
    // A coroutine gets these probes only once it is split. A window that it
    // kept across a suspension would belong to the context of an earlier
    // resumption.
    if (F->isPresplitCoroutine())
      F->addFnAttr(attr::Deferred);
    else if (!F->hasAvailableExternallyLinkage())
      Ready.push_back(F);
  }
  countWork(M, Ready, Files, Target, Chosen.KeepTailCalls);
  for (Function *F : Ready)
    finish(*F, Chosen, Sites, LibcSites, IsBeforeLto);
  boundSiblingChains(M, Sites);
  Sites.addSources();
  // Under LTO the link decides how variables are reached.
  lowerPlaceholders(
      M, Host, IsBeforeLto,
      Chosen.IsForProgram ||
          (Chosen.InfersProgram && !IsBeforeLto && isBoundToProgram(M)));
  Sites.finish();
  LibcSites.finish();
  forgetAllPurity(M);
}

void instrumentInLink(Module &M, const Compiler &Host, TargetOf Target) {
  SourceFiles Files(M, Host);
  SiteTable Sites(M, Files);
  SiteTable LibcSites(M, Files, SiteTable::Listing::AtFirstCall);
  SmallVector<Function *> Ready;
  for (Function *F : unfinishedDefinitions(M))
    if (F->hasFnAttribute(attr::Deferred) && !F->isPresplitCoroutine() &&
        !F->hasAvailableExternallyLinkage())
      Ready.push_back(F);
  countWork(M, Ready, Files, Target, /*KeepTailCalls=*/false);
  for (Function *F : Ready)
    finish(*F, Rules(), Sites, LibcSites, /*IsBeforeLto=*/false);
  lowerPlaceholders(M, Host, /*MayBeInlined=*/false, /*IsForProgram=*/false);
  Sites.finish();
  LibcSites.finish();
}

} // namespace dwell
