#include "cli/analysis/Inside.h"

#include "cli/analysis/BriefTime.h"
#include "cli/analysis/CpuTime.h"
#include "cli/analysis/SampleStacks.h"

#include "llvm/ADT/SmallPtrSet.h"

using namespace llvm;

namespace dwell {
namespace {

/// The CPU time of one context that is yet to be divided, and the time of the
/// samples that are yet to get their part of it. The last one takes all that is
/// left.
struct Portion {
  uint64_t CpuNs = 0, SampledNs = 0;

  uint64_t take(uint64_t SampleNs) {
    const uint64_t Part = partOf(CpuNs, SampleNs, SampledNs);
    CpuNs -= Part;
    SampledNs -= SampleNs;
    return Part;
  }
};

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
    std::vector<Portion> Portions = portions();
    for (Sample S : std::exchange(P.Samples, {})) {
      const SampleStack &Stack = Stacks.of(S);
      if (Stack.IsProbe) {
        if (!Decided.drops(S.Context))
          P.Samples.push_back(S);
        continue;
      }
      const uint64_t Ns = Portions[S.Context].take(S.CpuNs);
      const std::vector<uint32_t> Path = Stacks.insidePathOf(S);
      const uint32_t Leaf = P.ShowsInside ? moveInside(S, Path, Ns) : S.Context;
      if (Decided.drops(Leaf))
        continue;
      addToLines(S, Stack);
      if (Decided.drops(S.Context))
        S.Context = focusAbove(Leaf);
      addToShares(S, Path, Ns);
      P.Samples.push_back(S);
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

  std::vector<Portion> portions() {
    std::vector<Portion> All(P.Contexts.size());
    for (const Sample &S : P.Samples)
      if (!Stacks.of(S).IsProbe)
        All[S.Context].SampledNs += S.CpuNs;
    for (uint32_t I = 0; I != All.size(); ++I)
      All[I].CpuNs = dividedBySamples(cpuOf(I), All[I].SampledNs);
    return All;
  }

  /// Returns the inside row that --focus makes the root of \p Index.
  uint32_t focusAbove(uint32_t Index) {
    while (!Decided.drops(P.Contexts[Index].Parent))
      Index = P.Contexts[Index].Parent;
    return Index;
  }

  /// Lines get the samples' own times. An address says more about a short
  /// function than the time of its context does.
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

  void addToShares(const Sample &S, ArrayRef<uint32_t> Path, uint64_t Ns) {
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
      Share.CpuNs += Ns;
      Share.Samples += S.Count;
      if (S.Kind == SampleKind::Fault)
        Share.FaultNs += Ns;
    }
  }

  /// Returns the context that now has the time.
  uint32_t moveInside(const Sample &S, ArrayRef<uint32_t> Path, uint64_t Ns) {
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
