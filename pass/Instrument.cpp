#include "pass/Instrument.h"

#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/Module.h"

#include "pass/BodyProbes.h"
#include "pass/CallProbes.h"
#include "pass/Compat.h"
#include "pass/HostCalls.h"
#include "pass/LineProbes.h"
#include "pass/Lowering.h"
#include "pass/Selection.h"

using namespace llvm;

namespace dwell {
namespace {

void warnOn(const Function &F, const Twine &Message) {
  F.getContext().diagnose(DiagnosticInfoUnsupported(
      F, "dwell: " + Message, F.getSubprogram(), DS_Warning));
}

/// Collected first, because instrumenting adds functions.
SmallVector<Function *> unfinishedDefinitions(Module &M) {
  SmallVector<Function *> Found;
  for (Function &F : M)
    if (!F.isDeclaration() && !F.hasFnAttribute(mark::Done))
      Found.push_back(&F);
  return Found;
}

/// A call that is believed to do nothing would be deleted with its probes.
void forgetPurity(Function &F) {
  for (const Attribute::AttrKind Kind : PurityAttributes) {
    F.removeFnAttr(Kind);
    for (User *Each : F.users())
      if (auto *Call = dyn_cast<CallBase>(Each); Call && calleeOf(*Call) == &F)
        Call->removeFnAttr(Kind);
  }
}

/// For LTO, in which any function may turn out to have probes. Library
/// functions keep theirs, by which the back end turns sqrt into an instruction.
void forgetAllPurity(Module &M) {
  const TargetLibraryInfoImpl Names{Triple(M.getTargetTriple())};
  const TargetLibraryInfo Library(Names);
  for (Function &F : M)
    if (LibFunc Known; !F.isIntrinsic() &&
                       !(F.isDeclaration() && Library.getLibFunc(F, Known)))
      forgetPurity(F);
}

void wrapEarly(Function &F, const Rules &Chosen, SiteTable &Sites,
               SourceFiles &Files) {
  if (F.hasFnAttribute(mark::Skip) || F.isPresplitCoroutine()) {
    // With no probes of its own, only its callers can time it.
    if (F.hasFnAttribute(mark::External) &&
        !F.hasFnAttribute(Attribute::AlwaysInline))
      F.addFnAttr(Attribute::NoInline);
    if (!F.hasFnAttribute(mark::Skip))
      remarkOn(F, "is a coroutine, so it is timed by its parts after inlining, "
                  "without lines");
    return;
  }
  forgetPurity(F);
  const bool WantsLines = F.hasFnAttribute(mark::Lines);
  if (WantsLines && F.getSubprogram())
    wrapBodyAndLines(F, Sites, Files, Chosen.WholeLoops);
  else
    wrapBody(F, Sites, /*KeepTailCalls=*/false);
}

bool lacksLineInformation(Module &M) {
  return none_of(M, [](const Function &F) { return F.getSubprogram(); });
}

void finish(Function &F, const Rules &Chosen, SiteTable &Sites) {
  F.addFnAttr(mark::Done);
  if (F.hasFnAttribute(Attribute::Naked))
    return remarkOn(F, "has no probes: it is naked");
  const Attribute Skip = F.getFnAttribute(mark::Skip);
  if (Skip.isValid())
    remarkOn(F, "has no probes: " + Skip.getValueAsString());
  else
    wrapExternalCalls(F, Sites, Chosen.ExternalIndirect);
  reportHostCalls(F);
  restoreAfterJumps(F);
  if (Skip.isValid())
    return;
  if (!F.hasFnAttribute(mark::Wrapped))
    wrapBody(F, Sites, Chosen.KeepTailCalls);
  if (Chosen.ExternalIndirect)
    signFunction(F);
}

} // namespace

void instrumentEarly(Module &M, const Rules &Chosen) {
  const SmallVector<Function *> Definitions = unfinishedDefinitions(M);
  if (!isSupportedTarget(M)) {
    // The device half of a GPU build is no mistake.
    if (!Definitions.empty() && !Triple(M.getTargetTriple()).isNVPTX() &&
        !Triple(M.getTargetTriple()).isAMDGPU())
      warnOn(*Definitions[0], "no probes in this file: only x86-64 and AArch64 "
                              "Linux are supported");
    return;
  }
  selectFunctions(M, Chosen);
  SiteTable Sites(M);
  SourceFiles Files;
  bool MustAskForLines = lacksLineInformation(M);
  for (Function *F : Definitions) {
    if (F->hasFnAttribute(mark::Lines) && std::exchange(MustAskForLines, false))
      warnOn(*F, "cannot time lines without line information; add "
                 "-gline-tables-only or -g");
    if (!F->hasFnAttribute(mark::Wrapped) &&
        (F->hasFnAttribute(mark::External) || F->hasFnAttribute(mark::Keep) ||
         F->hasFnAttribute(mark::Lines)))
      wrapEarly(*F, Chosen, Sites, Files);
  }
  Sites.finish();
}

void instrumentLate(Module &M, const Rules &Chosen, bool IsBeforeLto) {
  if (!isSupportedTarget(M))
    return;
  selectFunctions(M, Chosen);
  SiteTable Sites(M);
  for (Function *F : unfinishedDefinitions(M)) {
    // A window held across a suspension would be another call's.
    if (F->isPresplitCoroutine())
      F->addFnAttr(mark::Deferred);
    else if (!F->hasAvailableExternallyLinkage())
      finish(*F, Chosen, Sites);
  }
  lowerMarkers(M, IsBeforeLto);
  Sites.finish();
  forgetAllPurity(M);
}

void instrumentInLink(Module &M) {
  SiteTable Sites(M);
  for (Function *F : unfinishedDefinitions(M))
    if (F->hasFnAttribute(mark::Deferred) && !F->isPresplitCoroutine() &&
        !F->hasAvailableExternallyLinkage())
      finish(*F, Rules(), Sites);
  lowerMarkers(M, /*MayBeInlined=*/false);
  Sites.finish();
}

} // namespace dwell
