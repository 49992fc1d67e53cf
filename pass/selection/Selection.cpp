#include "pass/selection/Selection.h"

#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/InstrTypes.h"
#include "llvm/IR/Module.h"

#include "pass/rules/Attributes.h"
#include "pass/rules/LibcPrototypes.h"
#include "pass/rules/LibraryNames.h"
#include "pass/selection/Annotations.h"
#include "pass/support/Calls.h"
#include "pass/support/Compat.h"
#include "rt/abi/Allocators.h"

using namespace llvm;

namespace dwell {
namespace {

/// If a function is skipped for several reasons, the remark gives the first.
void skip(Function &F, StringRef Reason) {
  if (!F.hasFnAttribute(attr::Skip))
    F.addFnAttr(attr::Skip, Reason);
}

template <class Visitor> void forEachCallee(Function &F, Visitor Visit) {
  for (const Instruction &I : instructions(F))
    if (const auto *Call = dyn_cast<CallBase>(&I))
      if (Function *Callee = calleeOf(*Call))
        Visit(*Callee);
}

/// Skips ifunc resolvers and all that they call. The loader runs them before
/// the thread-local storage that probes use exists.
void skipResolvers(Module &M) {
  SmallVector<Function *> Pending;
  SmallPtrSet<Function *, 8> Seen;
  for (GlobalIFunc &Indirect : M.ifuncs())
    if (Function *Resolver = Indirect.getResolverFunction())
      Pending.push_back(Resolver);
  while (!Pending.empty()) {
    Function *F = Pending.pop_back_val();
    if (F->isDeclaration() || !Seen.insert(F).second)
      continue;
    skip(*F, "an ifunc resolver runs it, before probes can work");
    F->removeFnAttr(attr::External);
    forEachCallee(*F, [&](Function &Callee) { Pending.push_back(&Callee); });
  }
}

/// Whether \p F starts a call through the API without finishing it, or the
/// reverse, as an interpreter's hook does. Its own FinishCall would undo that
/// change of context.
bool callsHalfAPair(Function &F) {
  bool Starts = false, Finishes = false;
  forEachCallee(F, [&](const Function &Callee) {
    const StringRef Name = Callee.getName();
    Starts |= Name == "dwell_start_call" || Name == "dwell_start_nested_call" ||
              Name == "dwell_task_enter";
    Finishes |=
        Name == "dwell_finish_call" || Name == "dwell_finish_nested_call";
  });
  return Starts != Finishes;
}

void skipIfUnsafe(Function &F) {
  if (F.hasFnAttribute(Attribute::Naked))
    skip(F, "it is naked");
  else if (F.getCallingConv() == CallingConv::X86_INTR)
    skip(F, "it is an interrupt handler");
  else if (F.hasFnAttribute(Attribute::NoProfile))
    skip(F, "it is marked no_profile_instrument_function");
  else if (F.getName() == "__clang_call_terminate")
    skip(F, "it is the compiler's own");
  else if (callsHalfAPair(F))
    skip(F, "it calls only one half of a dwell_start_call pair");
}

/// What a function without probes runs as a task must not be inlined into it.
/// It would have no row, and after that function had been inlined too, a catch
/// in it would return to the context of the scheduler.
void keepTasksApart(Function &F) {
  const Function *Enter = F.getParent()->getFunction("dwell_task_enter");
  bool EntersTask = false;
  if (Enter && F.hasFnAttribute(attr::Skip))
    forEachCallee(
        F, [&](const Function &Callee) { EntersTask |= &Callee == Enter; });
  if (!EntersTask)
    return;
  for (Instruction &I : instructions(F))
    if (auto *Call = dyn_cast<CallBase>(&I);
        Call && !Call->hasFnAttr(Attribute::AlwaysInline))
      Call->setIsNoInline();
}

void applyGlobs(Function &F, const Rules &Chosen, SourceFiles &Files) {
  const StringRef Symbol = symbolOf(F);
  const SourceFile *File = F.isDeclaration() ? nullptr : &Files.of(F);
  SmallVector<Spellings, 2> Forms = {{Symbol, File ? File->Path : ""}};
  Forms[0].Names.push_back(sourceName(Symbol).str());
  if (File && File->isMapped())
    Forms.emplace_back(Symbol, File->RealPath);
  auto Matches = [&](const Globs &Patterns) {
    return any_of(Forms,
                  [&](const Spellings &Each) { return Patterns.match(Each); });
  };
  if (Matches(Chosen.External))
    F.addFnAttr(attr::External);
  if (Matches(Chosen.Keep))
    F.addFnAttr(attr::Keep);
  if (Matches(Chosen.Lines))
    F.addFnAttr(attr::Lines);
  if (Matches(Chosen.Timed))
    F.addFnAttr(attr::Timed);
  if (Matches(Chosen.Skip)) {
    skip(F, "it matches --dwell-skip");
    F.removeFnAttr(attr::External);
  } else if (!F.isDeclaration() && !Chosen.Only.empty() &&
             !Matches(Chosen.Only)) {
    skip(F, "it does not match --dwell-only");
  }
}

bool isExternalByGroup(const Function &F, const Rules &Chosen,
                       const TargetLibraryInfo &Library) {
  LibFunc Known;
  return F.isDeclarationForLinker() &&
         ((Chosen.ExternalAllocators && abi::isAllocator(symbolOf(F))) ||
          (Chosen.ExternalLibc && Library.getLibFunc(F, Known)));
}

bool isExternalByDefault(const Function &F, const Rules &Chosen) {
  return Chosen.DefaultExternals && F.isDeclarationForLinker() &&
         !F.hasFnAttribute(attr::External) &&
         ((isBlockingCall(symbolOf(F)) && fitsLibc(F)) ||
          !openMPWaitName(symbolOf(F)).empty());
}

} // namespace

void selectFunctions(Module &M, const Rules &Chosen, SourceFiles &Files) {
  takeAnnotations(M);
  const TargetLibraryInfoImpl Names{Triple(M.getTargetTriple())};
  const TargetLibraryInfo Library(Names);
  for (Function &F : M) {
    if (F.isIntrinsic() || F.hasFnAttribute(attr::Selected))
      continue;
    F.addFnAttr(attr::Selected);
    if (startsWith(F.getName(), "dwell_") && F.isDeclaration())
      continue;
    if (!F.isDeclaration() && !F.hasLocalLinkage())
      F.addFnAttr(attr::Global);
    if (isExternalByGroup(F, Chosen, Library))
      F.addFnAttr(attr::External);
    else if (isExternalByDefault(F, Chosen))
      F.addFnAttr(attr::External, attr::IfFromLibc);
    if (Chosen.Counts == Level::Work && !F.isDeclaration())
      F.addFnAttr(attr::Work);
    if (Chosen.hasGlobs())
      applyGlobs(F, Chosen, Files);
    skipIfUnsafe(F);
    keepTasksApart(F);
  }
  skipResolvers(M);
}

} // namespace dwell
