#include "cli/analysis/Modules.h"

#include "cli/analysis/FunctionTotals.h"

#include "llvm/Support/Path.h"

using namespace llvm;

namespace dwell {
namespace {

/// A call to an external says nothing of the library that it goes to.
constexpr char ExternalCalls[] = "(external calls)";
constexpr char NoModule[] = "(no module)";

StringRef moduleOf(const Function &F) {
  if (!F.Module.empty())
    return F.Module;
  return F.isExternal() ? ExternalCalls : NoModule;
}

/// Returns the module of each context. Inlined code is in that of its caller.
std::vector<StringRef> modulesOfContexts(const Profile &P) {
  std::vector<StringRef> Paths;
  Paths.reserve(P.Contexts.size());
  for (const Context &C : P.Contexts) {
    const Function &F = P.Functions[C.Function];
    const bool IsInlined =
        F.Kind == FunctionKind::Inlined && C.Parent != NoIndex;
    Paths.push_back(IsInlined ? Paths[C.Parent] : moduleOf(F));
  }
  return Paths;
}

/// A module is named by its file, or by its path if another has that file name.
void nameModules(std::vector<Function> &Modules) {
  StringMap<unsigned> Bearers;
  for (const Function &Each : Modules)
    ++Bearers[sys::path::filename(Each.Module)];
  for (Function &Each : Modules) {
    const StringRef File = sys::path::filename(Each.Module);
    Each.Name = Each.Symbol = Bearers[File] == 1 ? File.str() : Each.Module;
  }
}

} // namespace

Profile sumByModule(const Profile &P, const std::vector<bool> &Chosen) {
  const std::vector<StringRef> Paths = modulesOfContexts(P);
  std::map<StringRef, uint32_t> Indexes;
  for (size_t I = 0; I != Paths.size(); ++I)
    if (Chosen[P.Contexts[I].Function])
      Indexes[Paths[I]];

  Profile Sum;
  Sum.Metrics = P.Metrics;
  Sum.Ranking = P.Ranking;
  Sum.Functions.emplace_back();
  for (auto &[Path, Index] : Indexes) {
    Index = Sum.Functions.size();
    Function &New = Sum.Functions.emplace_back();
    New.Module = Path.str();
    New.Kind = FunctionKind::Library;
  }
  nameModules(Sum.Functions);

  Sum.Contexts = P.Contexts;
  for (size_t I = 0; I != Paths.size(); ++I) {
    uint32_t &Index = Sum.Contexts[I].Function;
    const bool HasCalls = !P.Functions[Index].isInside();
    Index = Chosen[Index] ? Indexes[Paths[I]] : 0;
    // A module that only samples found keeps the kind that has no calls.
    if (HasCalls)
      Sum.Functions[Index].Kind = Index != 0 && Paths[I] == ExternalCalls
                                      ? FunctionKind::External
                                      : FunctionKind::Function;
  }
  sumFunctions(Sum);
  return Sum;
}

} // namespace dwell
