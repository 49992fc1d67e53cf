#include "cli/analysis/SampledCode.h"

#include "cli/analysis/CallPlaces.h"
#include "cli/analysis/CpuTime.h"
#include "cli/analysis/Inside.h"
#include "cli/analysis/SampleStacks.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace dwell {

namespace {

using Level = SampleStack::Level;
/// By function and module.
using AllCode = std::map<std::pair<uint32_t, uint32_t>, SampledCode>;

/// \p Levels are those of one frame, whose instruction is \p At.
SampledCode &codeOf(ArrayRef<Level> Levels, const Place &At, AllCode &All) {
  SampledCode &Code = All[{Levels.front().Host, At.Module}];
  Code.Function = Levels.front().Host;
  Code.Module = At.Module;
  for (const Level &Each : Levels)
    if (!is_contained(Code.Functions, Each.Function))
      Code.Functions.push_back(Each.Function);
  return Code;
}

/// Gives \p Time to the call at each of \p Places that made one of \p Levels.
void addCalls(const Profile &P, ArrayRef<uint32_t> Places,
              ArrayRef<Level> Levels, const Figures &Time, AllCode &All) {
  DenseSet<uint32_t> Counted;
  for (const uint32_t Index : Places) {
    const Place &At = P.Places->places()[Index];
    if (At.Module == NoIndex || At.Frame == NoIndex ||
        !Counted.insert(Index).second)
      continue;
    const Level *Last = find_if(Levels, [&](const Level &Each) {
      return Each.At == &P.Places->frames()[At.Frame];
    });
    if (Last == Levels.end())
      continue;
    const Level *First = Last;
    while (First != Levels.begin() && First->Function != First->Host)
      --First;
    codeOf({First, Last + 1}, At, All).Calls[At.Address].addInclusive(Time);
  }
}

} // namespace

std::vector<SampledCode> sampledCodeOf(const Profile &P) {
  AllCode All;
  SampleStacks Stacks = SampleStacks::ofFinished(P);
  const bool HasCpu = hasCpuTime(P);
  for (const Sample &S : P.Samples) {
    if (S.Ns == 0)
      continue;
    const Place &At = P.Places->places()[S.Place];
    const SampleStack Stack = Stacks.shownOf(S);
    const Figures Time = sampledFigures(HasCpu, S.Ns, S.Count);
    const std::vector<uint32_t> Places = P.Places->placesOf(S);
    addCalls(P, ArrayRef<uint32_t>(Places).drop_front(), Stack.Levels, Time,
             All);
    const ArrayRef<Level> Levels = Stack.innermostFrame();
    const ArrayRef<Level> Running = Stacks.of(S).innermostFrame();
    if (At.Module == NoIndex || Levels.empty() ||
        (!Running.empty() && Running.front().Host != Levels.front().Host))
      continue;
    SampledCode &Code = codeOf(Levels, At, All);
    Code.CpuNs += S.Ns;
    SampledInstruction &Sampled = Code.Instructions[At.Address];
    Sampled.Time.addSelf(Time);
    if (S.Kind != SampleKind::Program)
      Sampled.KernelNs += S.Ns;
  }
  const std::vector<Figures> Times = timesOfCallSamples(P);
  for (size_t I = 0; I != Times.size(); ++I)
    if (const Sample &S = P.CallSamples[I];
        S.Role != CallRole::Nested && Times[I].Inclusive[metric::Cpu] != 0)
      addCalls(P, S.Place, Stacks.shownOf(S).Levels, Times[I], All);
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
