#include "cli/analysis/CallShares.h"

#include "cli/model/Forest.h"
#include "rt/abi/Proportion.h"

using namespace llvm;

namespace dwell {
namespace {

/// The time that some calls took, and what their samples stand for.
struct Calls {
  uint64_t CpuNs = 0, BlockedNs = 0, NoCoreNs = 0;
  uint64_t RunningWeight = 0, BlockedWeight = 0;

  void add(const Calls &Other) {
    CpuNs += Other.CpuNs;
    BlockedNs += Other.BlockedNs;
    NoCoreNs += Other.NoCoreNs;
    RunningWeight += Other.RunningWeight;
    BlockedWeight += Other.BlockedWeight;
  }

  /// The part of the time without a core that came on waking from a block,
  /// which the samples of those blocks include.
  uint64_t wakingNs() const {
    return RunningWeight == 0
               ? NoCoreNs
               : std::min(NoCoreNs,
                          BlockedWeight - std::min(BlockedNs, BlockedWeight));
  }

  Figures shareOf(const Sample &S) const {
    const bool IsRunning = S.Kind == SampleKind::RunningCall;
    const uint64_t Weight = IsRunning ? RunningWeight : BlockedWeight;
    const uint64_t Whole = IsRunning ? CpuNs : BlockedNs;
    const uint64_t Ns = partOf(dividedBySamples(Whole, Weight), S.Ns, Weight);
    const uint64_t ReadyNs =
        partOf(IsRunning ? NoCoreNs - wakingNs() : wakingNs(), Ns, Whole);
    Figures F;
    F.Inclusive[metric::Wall] = Ns + ReadyNs;
    F.Inclusive[metric::Cpu] = IsRunning ? Ns : 0;
    F.Inclusive[metric::Wait] = IsRunning ? ReadyNs : Ns + ReadyNs;
    F.Inclusive[metric::NoCore] = ReadyNs;
    F.InclusiveEvidence.RawNs = F.InclusiveEvidence.DividedNs = Ns + ReadyNs;
    F.InclusiveEvidence.Samples = S.Count;
    return F;
  }
};

Calls timeOf(const Amounts &Self) {
  const auto AtLeastZero = [](int64_t Ns) -> uint64_t {
    return std::max<int64_t>(Ns, 0);
  };
  return {AtLeastZero(Self[metric::Cpu]),
          AtLeastZero(Self[metric::Wait] - Self[metric::NoCore]),
          AtLeastZero(Self[metric::NoCore])};
}

/// A caller and a callee. With NoIndex for the caller, it stands for all.
using Edge = std::pair<uint32_t, uint32_t>;

/// Adds to \p Sums the time of the contexts in which their callees are first on
/// the stack. An external is first for each function that calls it.
void addTimes(const Profile &P, Fates &Decided, DenseMap<Edge, Calls> &Sums) {
  DenseMap<Edge, uint32_t> Open;
  std::vector<Calls> Path(1);
  const auto EdgeOf = [&](const Context &C) -> Edge {
    return {C.Parent == NoIndex ? NoIndex : P.Contexts[C.Parent].Function,
            C.Function};
  };
  const auto OpenOf = [&](const Context &C) -> uint32_t & {
    return Open[P.Functions[C.Function].isExternal()
                    ? EdgeOf(C)
                    : Edge{NoIndex, C.Function}];
  };
  const auto Enter = [&](uint32_t Index) {
    const Context &C = P.Contexts[Index];
    Path.push_back(Decided.drops(Index) ? Calls() : timeOf(C.Self));
    ++OpenOf(C);
    return true;
  };
  Forest(P.Contexts).walk(Enter, [&](uint32_t Index) {
    const Context &C = P.Contexts[Index];
    const Calls Below = Path.back();
    Path.pop_back();
    Path.back().add(Below);
    if (--OpenOf(C) != 0)
      return;
    if (const auto All = Sums.find({NoIndex, C.Function}); All != Sums.end())
      All->second.add(Below);
    if (const auto Own = Sums.find(EdgeOf(C));
        Own != Sums.end() && C.Parent != NoIndex && !Decided.drops(C.Parent))
      Own->second.add(Below);
  });
}

} // namespace

std::vector<Figures> sharesOfCalls(const Profile &P, Fates &Decided) {
  if (P.CallSamples.empty())
    return {};
  const auto EdgeOf = [&](const Sample &S) -> Edge {
    return {S.Role == CallRole::Recursive ? NoIndex
                                          : P.Contexts[S.Context].Function,
            P.Contexts[S.Callee].Function};
  };
  DenseMap<Edge, Calls> Sums;
  for (const Sample &S : P.CallSamples) {
    if (S.Role == CallRole::Recursive || Decided.drops(S.Callee))
      continue;
    Calls Own;
    (S.Kind == SampleKind::RunningCall ? Own.RunningWeight
                                       : Own.BlockedWeight) = S.Ns;
    Sums[{NoIndex, EdgeOf(S).second}].add(Own);
    if (!Decided.drops(S.Context))
      Sums[EdgeOf(S)].add(Own);
  }
  addTimes(P, Decided, Sums);

  std::vector<Figures> Shares;
  Shares.reserve(P.CallSamples.size());
  for (const Sample &S : P.CallSamples) {
    Calls Whole = Sums.lookup(EdgeOf(S));
    // No call takes longer than its callee, whatever a dump says.
    uint64_t &Weight = S.Kind == SampleKind::RunningCall ? Whole.RunningWeight
                                                         : Whole.BlockedWeight;
    Weight = std::max(Weight, S.Ns);
    const bool IsDropped = Decided.drops(S.Context) || Decided.drops(S.Callee);
    Shares.push_back(IsDropped ? Figures() : Whole.shareOf(S));
  }
  return Shares;
}

} // namespace dwell
