#include "pass/Selection.h"

#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"

#include "pass/Compat.h"
#include "pass/LibraryNames.h"
#include "pass/Locations.h"

using namespace llvm;

namespace dwell {
namespace {

/// The first reason given stands.
void skip(Function &F, StringRef Reason) {
  if (!F.hasFnAttribute(mark::Skip))
    F.addFnAttr(mark::Skip, Reason);
}

template <class Visitor> void forEachCallee(Function &F, Visitor Visit) {
  for (const Instruction &I : instructions(F))
    if (const auto *Call = dyn_cast<CallBase>(&I))
      if (Function *Callee = calleeOf(*Call))
        Visit(*Callee);
}

/// The loader runs resolvers before thread-local storage exists.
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
    F->removeFnAttr(mark::External);
    forEachCallee(*F, [&](Function &Callee) { Pending.push_back(&Callee); });
  }
}

/// Its own FinishCall would undo what it was called to do.
bool callsHalfAPair(Function &F) {
  bool Starts = false, Finishes = false;
  forEachCallee(F, [&](const Function &Callee) {
    const StringRef Name = Callee.getName();
    Starts |= Name == "dwell_start_call" || Name == "dwell_start_nested_call";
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

void applyGlobs(Function &F, const Rules &Chosen) {
  const StringRef Symbol = symbolOf(F);
  Spellings Names(Symbol, F.isDeclaration() ? "" : placeOf(F).File);
  Names.Names.push_back(sourceName(Symbol).str());
  if (Chosen.External.match(Names))
    F.addFnAttr(mark::External);
  if (Chosen.Keep.match(Names))
    F.addFnAttr(mark::Keep);
  if (Chosen.Lines.match(Names))
    F.addFnAttr(mark::Lines);
  if (Chosen.Skip.match(Names)) {
    skip(F, "it matches --dwell-skip");
    F.removeFnAttr(mark::External);
  } else if (!F.isDeclaration() && !Chosen.Only.empty() &&
             !Chosen.Only.match(Names)) {
    skip(F, "it does not match --dwell-only");
  }
}

bool isExternalByGroup(const Function &F, const Rules &Chosen,
                       const TargetLibraryInfo &Library) {
  LibFunc Known;
  return F.isDeclarationForLinker() &&
         ((Chosen.DefaultExternals && isBlockingCall(symbolOf(F))) ||
          (Chosen.ExternalAllocators && isAllocator(symbolOf(F))) ||
          (Chosen.ExternalLibc && Library.getLibFunc(F, Known)));
}

} // namespace

Function *calleeOf(const CallBase &Call) {
  return dyn_cast<Function>(Call.getCalledOperand()->stripPointerCasts());
}

void remarkOn(const Function &F, const Twine &Message) {
  LLVMContext &Context = F.getContext();
  if (!Context.getLLVMRemarkStreamer() &&
      !Context.getDiagHandlerPtr()->isMissedOptRemarkEnabled("dwell"))
    return;
  Context.diagnose(OptimizationRemarkMissed("dwell", "PassedOver",
                                            F.getSubprogram(), &F.front())
                   << ("'" + F.getName() + "' " + Message).str());
}

void selectFunctions(Module &M, const Rules &Chosen) {
  takeAnnotations(M);
  const TargetLibraryInfoImpl Names{Triple(M.getTargetTriple())};
  const TargetLibraryInfo Library(Names);
  for (Function &F : M) {
    if (F.isIntrinsic() || F.hasFnAttribute(mark::Selected))
      continue;
    F.addFnAttr(mark::Selected);
    if (startsWith(F.getName(), "dwell_") && F.isDeclaration())
      continue;
    if (isExternalByGroup(F, Chosen, Library))
      F.addFnAttr(mark::External);
    if (Chosen.hasGlobs())
      applyGlobs(F, Chosen);
    skipIfUnsafe(F);
  }
  skipResolvers(M);
}

} // namespace dwell
