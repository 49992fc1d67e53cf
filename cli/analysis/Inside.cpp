#include "cli/analysis/Inside.h"

#include "cli/analysis/BriefTime.h"
#include "cli/analysis/CpuTime.h"
#include "cli/analysis/SampleStacks.h"

#include "llvm/ADT/SmallPtrSet.h"

using namespace llvm;

namespace dwell {
namespace {

/// The figures of \p Ns of CPU time that rest on \p Count samples.
Figures sampled(const Profile &P, uint64_t Ns, uint64_t Count) {
  Figures F;
  F.Self[metric::Wall] = Ns;
  if (hasCpuTime(P))
    F.Self[metric::Cpu] = Ns;
  F.SelfEvidence.RawNs = F.SelfEvidence.DividedNs = Ns;
  F.SelfEvidence.Samples = Count;
  F.Inclusive = F.Self;
  F.InclusiveEvidence = F.SelfEvidence;
  return F;
}

class Divider {
public:
  Divider(Profile &P, Fates &Decided) : P(P), Stacks(P), Decided(Decided) {}

  void run() {
    std::vector<Proportion> Portions = portions();
    for (Sample S : std::exchange(P.Samples, {})) {
      const SampleStack &Stack = Stacks.of(S);
      const uint64_t OwnNs = S.CpuNs;
      const auto Keep = [&] {
        P.Samples.push_back(S);
        P.SampledNs += OwnNs;
      };
      S.CpuNs = Stack.IsProbe ? 0 : Portions[S.Context].take(OwnNs);
      if (Stack.IsProbe) {
        if (!Decided.drops(S.Context))
          Keep();
        continue;
      }
      const std::vector<uint32_t> Path = Stacks.insidePathOf(S);
      const uint32_t Leaf = P.ShowsInside ? moveInside(S, Path) : S.Context;
      if (Decided.drops(Leaf))
        continue;
      addToLines(S, Stack);
      if (Decided.drops(S.Context))
        S.Context = focusAbove(Leaf);
      addToShares(S, Path);
      Keep();
    }
    for (auto &Entry : Lines)
      P.SampledLines.push_back(std::move(Entry.second));
    for (const auto &Entry : Shares)
      P.InsideShares.push_back(Entry.second);
  }

private:
  uint64_t cpuOf(uint32_t ContextIndex) const {
    return P.Contexts[ContextIndex]
        .Self[hasCpuTime(P) ? metric::Cpu : metric::Wall];
  }

  std::vector<Proportion> portions() {
    std::vector<Proportion> All(P.Contexts.size());
    for (const Sample &S : P.Samples)
      if (!Stacks.of(S).IsProbe)
        All[S.Context].Weights += S.CpuNs;
    for (uint32_t I = 0; I != All.size(); ++I)
      All[I].Amount = dividedBySamples(cpuOf(I), All[I].Weights);
    return All;
  }

  /// Returns the inside row that --focus makes the root of \p Index.
  uint32_t focusAbove(uint32_t Index) {
    while (!Decided.drops(P.Contexts[Index].Parent))
      Index = P.Contexts[Index].Parent;
    return Index;
  }

  void addToLines(const Sample &S, const SampleStack &Stack) {
    const Figures Time = sampled(P, S.CpuNs, S.Count);
    SmallPtrSet<const SampledLine *, 8> Counted;
    if (Stack.Levels.empty() || Decided.hides(Stack.Levels.front().Function))
      return;
    bool IsInnermost = true;
    for (const SampleStack::Level &Each : reverse(Stack.Levels)) {
      if (Decided.hides(Each.Function))
        continue;
      const bool IsSelf = std::exchange(IsInnermost, false);
      if (!Each.At || Each.At->File.empty())
        continue;
      const uint32_t Host = Stack.Levels.front().Function;
      const auto [It, IsNew] = Lines.try_emplace(
          {Host, Each.Function, Each.At->File, Each.At->Line});
      SampledLine &Line = It->second;
      if (IsNew)
        std::tie(Line.Host, Line.Function, Line.File, Line.Line) = It->first;
      if (IsSelf)
        Line.addSelf(Time);
      // A function that was inlined into itself can have one line twice.
      if (Counted.insert(&Line).second)
        Line.addInclusive(Time);
    }
  }

  void addToShares(const Sample &S, ArrayRef<uint32_t> Path) {
    const uint32_t Owner = Decided.heirOf(S.Context);
    if (Owner == NoIndex)
      return;
    // The kernel's work is named as such, whichever wrapper asked for it.
    if (S.Kind != SampleKind::Program)
      Path = Path.take_back();
    for (size_t Depth = 0; Depth != Path.size(); ++Depth) {
      if (is_contained(Path.take_front(Depth), Path[Depth]))
        continue;
      InsideShare &Share = Shares[{Owner, Path[Depth]}];
      Share.Function = Owner;
      Share.Inside = Path[Depth];
      Share.Depth = std::max<unsigned>(Share.Depth, Depth);
      Share.CpuNs += S.CpuNs;
      Share.Samples += S.Count;
      if (S.Kind == SampleKind::Fault)
        Share.FaultNs += S.CpuNs;
    }
  }

  /// Returns the context that now has the time.
  uint32_t moveInside(const Sample &S, ArrayRef<uint32_t> Path) {
    const uint64_t Ns = S.CpuNs;
    if (Ns == 0 || Path.empty())
      return S.Context;
    const Figures Moved = sampled(P, Ns, S.Count);
    Context &From = P.Contexts[S.Context];
    From.Self -= Moved.Self;
    From.Inclusive -= Moved.Self;
    From.SelfEvidence.RawNs -= Ns;
    From.InclusiveEvidence.RawNs -= Ns;

    uint32_t Index = S.Context;
    for (const uint32_t Inside : Path) {
      const auto [It, IsNew] =
          Rows.try_emplace({Index, Inside}, P.Contexts.size());
      if (IsNew) {
        Context &Fresh = P.Contexts.emplace_back();
        Fresh.Parent = Index;
        Fresh.Function = Inside;
      }
      Index = It->second;
    }
    P.Contexts[Index].add(Moved);
    return Index;
  }

  Profile &P;
  SampleStacks Stacks;
  Fates &Decided;
  std::map<std::tuple<uint32_t, uint32_t, std::string, unsigned>, SampledLine>
      Lines;
  std::map<std::pair<uint32_t, uint32_t>, InsideShare> Shares;
  /// The inside rows, by parent and function.
  DenseMap<std::pair<uint32_t, uint32_t>, uint32_t> Rows;
};

} // namespace

void divideBySamples(Profile &P, Fates &Decided) {
  if (!P.Samples.empty())
    Divider(P, Decided).run();
}

} // namespace dwell
