#include "cli/analysis/SizedRuns.h"

#include "cli/analysis/SystemHeaders.h"
#include "cli/analysis/UserLines.h"
#include "cli/model/ChildIndex.h"
#include "cli/model/FunctionIndex.h"

using namespace llvm;

namespace dwell {

class SizedRuns::Matcher {
public:
  Matcher(SizedRuns &Runs, size_t NumSizes) : Runs(Runs), NumSizes(NumSizes) {}

  void add(const Profile &P, Metric M, size_t SizeIndex) {
    const std::vector<uint32_t> PathOf = matchPaths(P);
    if (M == metric::Work) {
      for (const UserLineWork &Each : workByUserLine(P))
        addAmount(PathOf[Each.Context], Each.File, Each.Line, SizeIndex,
                  static_cast<double>(Each.Work));
      return;
    }
    for (size_t I = 0; I != PathOf.size(); ++I) {
      const uint32_t Users = Runs.UsersPaths[PathOf[I]];
      const Function &Host =
          *Runs.Functions[Runs.Paths[Users == NoIndex ? PathOf[I] : Users]
                              .Function];
      addAmount(PathOf[I], Host.File, Host.Line, SizeIndex,
                static_cast<double>(P.Contexts[I].Self[M]));
    }
  }

private:
  uint32_t matchFunction(const Function &F) {
    if (const uint32_t Known = Functions.find(F); Known != NoIndex)
      return Known;
    Functions.add(F, Runs.Functions.size());
    Runs.Functions.push_back(&F);
    Runs.Pieces.emplace_back();
    return Runs.Functions.size() - 1;
  }

  /// Returns the path of each context.
  std::vector<uint32_t> matchPaths(const Profile &P) {
    std::vector<uint32_t> PathOf, Matched(P.Functions.size(), NoIndex);
    for (const Context &C : P.Contexts) {
      const Function &F = P.Functions[C.Function];
      if (Matched[C.Function] == NoIndex)
        Matched[C.Function] = matchFunction(F);
      const Path Own{C.Parent == NoIndex ? NoIndex : PathOf[C.Parent],
                     Matched[C.Function]};
      PathOf.push_back(Paths.findOrAdd(Own.Parent, Own.Function));
      if (PathOf.back() != Runs.Paths.size())
        continue;
      const bool IsUsers = !F.File.empty() && !isSystemHeader(F.File);
      const uint32_t Above =
          Own.Parent == NoIndex ? NoIndex : Runs.UsersPaths[Own.Parent];
      Runs.UsersPaths.push_back(IsUsers ? PathOf.back() : Above);
      Runs.Paths.push_back(Own);
    }
    return PathOf;
  }

  /// Live bytes can be negative, and then count as none.
  void addAmount(uint32_t PathIndex, StringRef File, unsigned Line,
                 size_t SizeIndex, double Amount) {
    if (Amount <= 0)
      return;
    std::vector<Piece> &Own = Runs.Pieces[Runs.Paths[PathIndex].Function];
    const auto [Entry, IsNew] =
        Pieces.try_emplace({PathIndex, Line, File}, Own.size());
    if (IsNew)
      Own.push_back({PathIndex, File, Line, AmountsBySize(NumSizes)});
    Own[Entry->second].Values[SizeIndex] += Amount;
  }

  SizedRuns &Runs;
  size_t NumSizes;
  FunctionIndex Functions;
  ChildIndex Paths;
  /// The position of each piece among those of its function.
  DenseMap<std::tuple<uint32_t, unsigned, StringRef>, size_t> Pieces;
};

SizedRuns::SizedRuns(ArrayRef<SizedProfile> Profiles, Metric M) {
  Matcher Match(*this, Profiles.size());
  for (size_t I = 0; I != Profiles.size(); ++I)
    Match.add(Profiles[I].Measured, M, I);
}

uint32_t SizedRuns::callerOf(uint32_t PathIndex) const {
  const uint32_t Parent = Paths[PathIndex].Parent;
  if (Parent == NoIndex || UsersPaths[Parent] == NoIndex)
    return NoIndex;
  return Paths[UsersPaths[Parent]].Function;
}

} // namespace dwell
