#include "cli/analysis/Inside.h"

#include "cli/analysis/CallShares.h"
#include "cli/analysis/CpuTime.h"
#include "cli/analysis/SampledLines.h"
#include "rt/abi/Proportion.h"

#include "llvm/ADT/MapVector.h"

#include <cmath>

using namespace llvm;

namespace dwell {
namespace {

using Level = SampleStack::Level;

class Divider {
public:
  Divider(Profile &P, Fates &Decided)
      : P(P), Stacks(P), Decided(Decided), Lines(P, Decided) {}

  void run() {
    const std::vector<uint64_t> Portions = sharesOfSamples(
        P, P.Samples, [&](const Sample &S) { return Stacks.of(S).IsProbe; },
        [&](uint32_t Index) { return cpuOf(Index); });
    for (const Sample &S : P.Samples)
      OwnTimes.try_emplace(S.Context, P.Contexts[S.Context].Self);
    auto Portion = Portions.begin();
    for (Sample S : std::exchange(P.Samples, {})) {
      const uint64_t OwnNs = std::exchange(S.Ns, *Portion++);
      if (Stacks.of(S).IsProbe ? Decided.drops(S.Context) : !divide(S))
        continue;
      P.Samples.push_back(S);
      P.SampledNs += OwnNs;
      if (S.isCutShort())
        P.CutShortNs += OwnNs;
    }
    addCallingLines();
    divideWork();
    std::move(Lines).moveInto(P);
    for (const auto &Entry : Shares)
      P.InsideShares.push_back(Entry.second);
  }

private:
  /// Returns false if the choices leave \p S out.
  bool divide(Sample &S) {
    const std::vector<Level> Path = Stacks.insidePathOf(S);
    const Figures Time = sampledFigures(hasCpuTime(P), S.Ns, S.Count);
    const uint32_t Leaf = P.ShowsInside && S.Ns != 0
                              ? moveInside(S.Context, Path, Time)
                              : S.Context;
    if (Decided.drops(Leaf))
      return false;
    std::vector<Level> Levels = levelsOf(S);
    const Amounts &Own = OwnTimes[S.Context];
    uint64_t NoCoreNs = partOf(Own[metric::NoCore], S.Ns, Own[metric::Cpu]);
    if (Decided.drops(S.Context)) {
      NoCoreNs = 0;
      S.Context = focusAbove(Leaf);
      dropCallersOf(P.Contexts[S.Context].Function, Levels);
    }
    Lines.addRunning(Levels, Time, NoCoreNs);
    addToShares(S, Path);
    return true;
  }

  void divideWork() {
    // The contexts of one function share their lines, so they are summed first.
    MapVector<const SampleStack *, LineWork> ByStack;
    for (LineWork Each : std::exchange(P.WorkByLine, {})) {
      const uint32_t Leaf =
          P.ShowsInside && Each.Work != 0
              ? moveInside(Each.Context, Stacks.insidePathOf(Each),
                           workFigures(Each.Work))
              : Each.Context;
      if (Decided.drops(Leaf))
        continue;
      LineWork &Sum = ByStack[&Stacks.of(Each)];
      Sum.Work += Each.Work;
      Sum.Calls += Each.Calls;
      if (Decided.drops(Each.Context))
        Each.Context = focusAbove(Leaf);
      P.WorkByLine.push_back(Each);
    }
    for (const auto &[Stack, Sum] : ByStack)
      Lines.addWork(Stack->Levels, Sum);
  }

  void addCallingLines() {
    const std::vector<Figures> Times = sharesOfCalls(P, Decided);
    for (size_t I = 0; I != Times.size(); ++I)
      if (const Sample &S = P.CallSamples[I];
          Times[I].Inclusive[metric::Wall] != 0 &&
          P.Places->places()[S.Place].Module != NoIndex)
        Lines.addCalling(levelsOf(S), S, P.Contexts[S.Callee].Function,
                         Times[I]);
  }

  /// Returns the levels whose lines have the time of \p S.
  std::vector<Level> levelsOf(const Sample &S) {
    const uint32_t Parent = P.Contexts[S.Context].Parent;
    std::vector<Level> Levels;
    if (Parent != NoIndex && !Decided.drops(Parent))
      Levels = Stacks.levelsAbove(S);
    append_range(Levels, Stacks.of(S).Levels);
    return Levels;
  }

  /// Takes out the frames before the first one that has \p Root in it.
  static void dropCallersOf(uint32_t Root, std::vector<Level> &Levels) {
    auto Start = Levels.begin();
    for (auto It = Start; It != Levels.end(); ++It) {
      if (It->Function == It->Host)
        Start = It;
      if (It->Function == Root)
        break;
    }
    Levels.erase(Levels.begin(), Start);
  }

  uint64_t cpuOf(uint32_t ContextIndex) const {
    return P.Contexts[ContextIndex]
        .Self[hasCpuTime(P) ? metric::Cpu : metric::Wall];
  }

  /// Returns the inside row that --focus makes the root of \p Index.
  uint32_t focusAbove(uint32_t Index) {
    while (!Decided.drops(P.Contexts[Index].Parent))
      Index = P.Contexts[Index].Parent;
    return Index;
  }

  void addToShares(const Sample &S, ArrayRef<Level> Path) {
    const uint32_t Owner = Decided.heirOf(S.Context);
    if (Owner == NoIndex)
      return;
    // The kernel's work is named as such, whichever wrapper asked for it.
    if (S.Kind != SampleKind::Program)
      Path = Path.take_back();
    SmallVector<uint32_t, 8> Above;
    for (const Level &Each : Path) {
      const Function &Inside = P.Functions[Each.Function];
      if (is_contained(Above, Each.Function) || Inside.Symbol == CutShortName)
        continue;
      InsideShare &Share = Shares[{Owner, Each.Function}];
      Share.Function = Owner;
      Share.Inside = Each.Function;
      Share.Depth = std::max<unsigned>(Share.Depth, Above.size());
      Share.CpuNs += S.Ns;
      Share.Samples += S.Count;
      if (S.Kind == SampleKind::Fault)
        Share.FaultNs += S.Ns;
      if (Inside.Kind == FunctionKind::Library)
        break;
      Above.push_back(Each.Function);
    }
  }

  /// Returns the row below the context \p Index that now has \p Moved.
  uint32_t moveInside(uint32_t Index, ArrayRef<Level> Path,
                      const Figures &Moved) {
    if (Path.empty())
      return Index;
    const uint64_t Ns = Moved.SelfEvidence.RawNs;
    Context &From = P.Contexts[Index];
    From.Self -= Moved.Self;
    From.Inclusive -= Moved.Self;
    From.SelfEvidence.RawNs -= Ns;
    From.InclusiveEvidence.RawNs -= Ns;

    for (const Level &Inside : Path) {
      const auto [It, IsNew] =
          Rows.try_emplace({Index, Inside.Function}, P.Contexts.size());
      if (IsNew) {
        Context &Fresh = P.Contexts.emplace_back();
        Fresh.Parent = Index;
        Fresh.Function = Inside.Function;
      }
      Index = It->second;
    }
    P.Contexts[Index].add(Moved);
    return Index;
  }

  Profile &P;
  SampleStacks Stacks;
  Fates &Decided;
  SampledLineSums Lines;
  /// The self amounts of the sampled contexts, before inside rows take any.
  DenseMap<uint32_t, Amounts> OwnTimes;
  std::map<std::pair<uint32_t, uint32_t>, InsideShare> Shares;
  /// The inside rows, by parent and function.
  DenseMap<std::pair<uint32_t, uint32_t>, uint32_t> Rows;
};

} // namespace

std::vector<uint64_t>
sharesOfSamples(const Profile &P, ArrayRef<Sample> Samples,
                function_ref<bool(const Sample &)> IsInProbes,
                function_ref<uint64_t(uint32_t)> CpuOfContext) {
  DenseMap<uint32_t, Proportion> Portions;
  DenseMap<uint32_t, uint64_t> Counts;
  for (const Sample &S : Samples)
    if (!IsInProbes(S)) {
      Portions[S.Context].Weights += S.Ns;
      Counts[S.Context] += S.Count;
    }
  for (auto &[Index, Own] : Portions) {
    Own.Amount = dividedBySamples(CpuOfContext(Index), Own.Weights);
    // This row holds whole threads, which may run quite other code and have no
    // samples. So samples get more than their own time only as far as chance
    // explains it, which is two standard deviations.
    if (P.Functions[P.Contexts[Index].Function].Symbol == format::NoFunction)
      Own.Amount =
          std::min(Own.Amount, Own.Weights + partOf(Own.Weights, 2,
                                                    std::sqrt(Counts[Index])));
  }
  std::vector<uint64_t> Shares;
  Shares.reserve(Samples.size());
  for (const Sample &S : Samples)
    Shares.push_back(IsInProbes(S) ? 0 : Portions[S.Context].take(S.Ns));
  return Shares;
}

Figures sampledFigures(bool HasCpu, uint64_t Ns, uint64_t Count) {
  Figures F;
  F.Self[metric::Wall] = Ns;
  if (HasCpu)
    F.Self[metric::Cpu] = Ns;
  F.SelfEvidence.RawNs = F.SelfEvidence.DividedNs = Ns;
  F.SelfEvidence.Samples = Count;
  F.Inclusive = F.Self;
  F.InclusiveEvidence = F.SelfEvidence;
  return F;
}

void divideContexts(Profile &P, Fates &Decided) {
  if (!P.Samples.empty() || !P.CallSamples.empty() || !P.WorkByLine.empty())
    Divider(P, Decided).run();
}

} // namespace dwell
