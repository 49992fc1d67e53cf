#include "cli/analysis/Prune.h"

#include "cli/model/PhaseShares.h"

#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace dwell {

uint32_t addHiddenRoot(Profile &P) {
  Function &F = P.Functions.emplace_back();
  F.Name = F.Symbol = "(hidden)";
  F.IsDynamic = true;
  return P.Functions.size() - 1;
}

void prune(Profile &P, Fates &Decided) {
  for (uint32_t I = 0; I != P.Functions.size(); ++I)
    P.Functions[I].IsHidden = Decided.hides(I);

  std::vector<Context> Pruned;
  DenseMap<std::pair<uint32_t, uint32_t>, uint32_t> Indexes;
  const auto ChildOf = [&](uint32_t Parent, uint32_t Callee) {
    const auto [It, IsNew] =
        Indexes.try_emplace({Parent, Callee}, Pruned.size());
    if (IsNew)
      Pruned.push_back({{}, Parent, Callee});
    return It->second;
  };
  uint32_t HiddenRoot = NoIndex;
  std::vector<uint32_t> Moved(P.Contexts.size(), NoIndex);
  for (uint32_t I = 0; I != P.Contexts.size(); ++I) {
    if (Decided.drops(I))
      continue;
    const Context &C = P.Contexts[I];
    const uint32_t Parent = C.Parent == NoIndex ? NoIndex : Moved[C.Parent];
    if (Decided.of(I) == Fate::Kept) {
      Moved[I] = ChildOf(Parent, C.Function);
      Pruned[Moved[I]].add(C);
      continue;
    }
    if (Parent == NoIndex && HiddenRoot == NoIndex)
      HiddenRoot = ChildOf(NoIndex, addHiddenRoot(P));
    Moved[I] = Parent == NoIndex ? HiddenRoot : Parent;
    Pruned[Moved[I]].add(C.withoutCalls());
  }
  P.Contexts = std::move(Pruned);

  SampleSums Sums;
  for (Sample Each : P.Samples) {
    Each.Context = Moved[Each.Context];
    Sums.add(Each);
  }
  P.Samples = Sums.all();
  erase_if(P.CallSamples, [&](const Sample &Each) {
    return Moved[Each.Context] == NoIndex || Moved[Each.Callee] == NoIndex;
  });
  for (Sample &Each : P.CallSamples)
    Each = withRowsMoved(Each, Moved);
  LineWorkSums Work;
  Work.add(P.WorkByLine, Moved);
  P.WorkByLine = Work.all();
}

} // namespace dwell
