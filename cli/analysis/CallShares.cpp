#include "cli/analysis/CallShares.h"

#include "cli/model/Forest.h"
#include "rt/abi/Proportion.h"

using namespace llvm;

namespace dwell {
namespace {

Figures shareOf(const Sample &S, const SampledTime &Whole) {
  const bool IsRunning = S.Kind == SampleKind::RunningCall;
  const auto [Ns, ReadyNs] =
      IsRunning ? Whole.ofRunning(S.Ns) : Whole.ofBlocked(S.Ns);
  Figures F;
  F.Inclusive[metric::Wall] = Ns + ReadyNs;
  F.Inclusive[metric::Cpu] = IsRunning ? Ns : 0;
  F.Inclusive[metric::Wait] = IsRunning ? ReadyNs : Ns + ReadyNs;
  F.Inclusive[metric::NoCore] = ReadyNs;
  F.InclusiveEvidence.RawNs = F.InclusiveEvidence.DividedNs = Ns + ReadyNs;
  F.InclusiveEvidence.Samples = S.Count;
  return F;
}

SampledTime timeOf(const Amounts &Self) {
  return timeOfRow(Self[metric::Wall], Self[metric::Cpu], Self[metric::NoCore]);
}

/// A caller and a callee. With NoIndex for the caller, it stands for all.
using Edge = std::pair<uint32_t, uint32_t>;

/// Adds to \p Sums the time of the contexts in which their callees are first on
/// the stack. An external is first for each function that calls it.
void addTimes(const Profile &P, Fates &Decided,
              DenseMap<Edge, SampledTime> &Sums) {
  DenseMap<Edge, uint32_t> Open;
  std::vector<SampledTime> Path(1);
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
    Path.push_back(Decided.drops(Index) ? SampledTime() : timeOf(C.Self));
    ++OpenOf(C);
    return true;
  };
  Forest(P.Contexts).walk(Enter, [&](uint32_t Index) {
    const Context &C = P.Contexts[Index];
    const SampledTime Below = Path.back();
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
  DenseMap<Edge, SampledTime> Sums;
  for (const Sample &S : P.CallSamples) {
    if (S.Role == CallRole::Recursive || Decided.drops(S.Callee))
      continue;
    SampledTime Own;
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
    const bool IsDropped = Decided.drops(S.Context) || Decided.drops(S.Callee);
    Shares.push_back(IsDropped ? Figures()
                               : shareOf(S, Sums.lookup(EdgeOf(S))));
  }
  return Shares;
}

} // namespace dwell
