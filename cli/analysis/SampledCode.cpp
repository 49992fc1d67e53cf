#include "cli/analysis/SampledCode.h"

#include "cli/analysis/CpuTime.h"
#include "cli/analysis/Inside.h"
#include "cli/analysis/SampleStacks.h"

#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace dwell {

std::vector<SampledCode> sampledCodeOf(const Profile &P) {
  std::map<std::pair<uint32_t, uint32_t>, SampledCode> All;
  SampleStacks Stacks = SampleStacks::ofFinished(P);
  const bool HasCpu = hasCpuTime(P);
  for (const Sample &S : P.Samples) {
    const Place &At = P.Places->places()[S.Place];
    const SampleStack Stack = Stacks.shownOf(S);
    const ArrayRef<SampleStack::Level> Levels = Stack.innermostFrame();
    const ArrayRef<SampleStack::Level> Running = Stacks.of(S).innermostFrame();
    if (At.Module == NoIndex || Levels.empty() || S.Ns == 0 ||
        (!Running.empty() && Running.front().Host != Levels.front().Host))
      continue;
    SampledCode &Code = All[{Levels.front().Host, At.Module}];
    Code.Function = Levels.front().Host;
    Code.Module = At.Module;
    Code.CpuNs += S.Ns;
    SampledInstruction &Sampled = Code.Instructions[At.Address];
    Sampled.Time.addSelf(sampledFigures(HasCpu, S.Ns, S.Count));
    if (S.Kind != SampleKind::Program)
      Sampled.KernelNs += S.Ns;
    for (const SampleStack::Level &Each : Levels)
      if (!is_contained(Code.Functions, Each.Function))
        Code.Functions.push_back(Each.Function);
  }
  std::vector<SampledCode> Result;
  Result.reserve(All.size());
  for (auto &Entry : All)
    Result.push_back(std::move(Entry.second));
  stable_sort(Result, [](const SampledCode &A, const SampledCode &B) {
    return A.CpuNs > B.CpuNs;
  });
  return Result;
}

} // namespace dwell
