#include "cli/analysis/SampledSource.h"

#include "cli/analysis/CpuTime.h"
#include "cli/analysis/Inside.h"
#include "cli/analysis/Labels.h"
#include "cli/analysis/SampleStacks.h"
#include "cli/analysis/SystemHeaders.h"
#include "cli/analysis/Wording.h"
#include "cli/support/Units.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

#include <cmath>
#include <map>

using namespace llvm;

namespace dwell {
namespace {

using Hosts = std::map<uint32_t, SampledFunction>;

/// Each function's self amount of \p M as it is without inside rows.
std::vector<uint64_t> ownAmounts(const Profile &P, Metric M) {
  std::vector<uint64_t> Sums(P.Functions.size());
  std::vector<uint32_t> Owners;
  Owners.reserve(P.Contexts.size());
  for (const Context &C : P.Contexts) {
    const bool IsInside =
        P.Functions[C.Function].isInside() && C.Parent != NoIndex;
    Owners.push_back(IsInside ? Owners[C.Parent] : C.Function);
    Sums[Owners.back()] += C.Self[M];
  }
  return Sums;
}

/// Each host's inclusive amount of metricOfLines. Without a row, it has only
/// the samples that found it on the stack.
std::vector<int64_t> inclusiveTimes(const Profile &P) {
  SampleStacks Stacks = SampleStacks::ofFinished(P);
  const Metric M = metricOfLines(P);
  std::vector<int64_t> Times(P.Functions.size());
  std::vector<const Sample *> Counted(Times.size());
  for (const Sample &S : P.Samples)
    for (const SampleStack::Level &Each : Stacks.of(S).Levels)
      if (Each.Host != NoIndex && std::exchange(Counted[Each.Host], &S) != &S)
        Times[Each.Host] += sampledFigures(hasCpuTime(P), S.Ns, 0).Self[M];
  for (size_t I = 0; I != Times.size(); ++I)
    if (P.Functions[I].IsUsed)
      Times[I] = P.Functions[I].Inclusive[M];
  return Times;
}

/// The lines of a folded function are listed only if it is \p AskedFor.
void addLines(const Profile &P, const std::vector<bool> &AskedFor,
              const std::vector<bool> &HasProbes, Hosts &All) {
  const Metric M = metricOfLines(P);
  ArrayRef<SampledCall> Rest = P.SampledCalls;
  for (uint32_t I = 0; I != P.SampledLines.size(); ++I) {
    const SampledLine &Line = P.SampledLines[I];
    const ArrayRef<SampledCall> Calls = Rest.take_while(
        [I](const SampledCall &Each) { return Each.Line == I; });
    Rest = Rest.drop_front(Calls.size());
    SampledFunction &Host = All[Line.Host];
    // Samples measure wall and CPU time alike.
    const uint64_t Ns = Line.Self[metric::Wall];
    if (!foldsIntoCaller(P.Functions[Line.Function])) {
      Host.OwnNs += Ns;
      Host.NoLineNs += Line.Line == 0 ? Ns : 0;
      Host.Work += Line.Self[metric::Work];
      Host.WorkOnLines += Line.Line == 0 ? 0 : Line.Self[metric::Work];
    } else if (AskedFor.empty() || !AskedFor[Line.Function]) {
      continue;
    }
    // describeRest accounts for the instructions that belong to no one line.
    if (Line.Function == Line.Host) {
      Host.UnknownNs -= Line.Line == 0 ? Line.Self[M] : Line.Inclusive[M];
      Host.CallsMade += Line.CallsMade;
    }
    if (Line.Line == 0 || HasProbes[Line.Function])
      continue;
    if (Host.Listings.empty() ||
        Host.Listings.back().Function != Line.Function ||
        Host.Listings.back().Lines.back().File != Line.File)
      Host.Listings.emplace_back().Function = Line.Function;
    SampledListing &Listing = Host.Listings.back();
    Listing.SelfNs += Ns;
    Listing.InclusiveNs += Line.Inclusive[M];
    Listing.SelfWork += Line.Self[metric::Work];
    Listing.Work += Line.Inclusive[metric::Work];
    Listing.Lines.push_back({Line, Calls});
  }
}

void addShares(const Profile &P, Hosts &All) {
  for (const InsideShare &Share : P.InsideShares) {
    const Function &Inside = P.Functions[Share.Inside];
    const auto It = All.find(Share.Function);
    if (It == All.end() || Inside.Kind != FunctionKind::Library)
      continue;
    SampledFunction &Host = It->second;
    if (Inside.Symbol == KernelName) {
      Host.KernelNs += Share.CpuNs;
      continue;
    }
    Host.LibraryNs += Share.CpuNs;
    if (!Host.ChiefLibrary || Share.CpuNs > Host.ChiefLibrary->CpuNs)
      Host.ChiefLibrary = &Share;
  }
}

/// Returns the share of the calls of \p Caller that samples found without
/// finding its frame. A task's stack ends where the task was entered.
double shareOfUnplacedCalls(const Profile &P, uint32_t Caller) {
  double UnplacedNs = 0, AllNs = 0;
  for (const Sample &S : P.CallSamples) {
    if (P.Contexts[S.Context].Function != Caller || S.Context == S.Callee ||
        (S.Kind != SampleKind::RunningCall && P.Ranking == metric::Cpu))
      continue;
    AllNs += S.Ns;
    if (P.Places->places()[S.Place].Frame == NoIndex)
      UnplacedNs += S.Ns;
  }
  return AllNs == 0 ? 0 : UnplacedNs / AllNs;
}

} // namespace

Metric metricOfLines(const Profile &P) {
  return isPartOfWallTime(P.Ranking) ? P.Ranking : metric::Wall;
}

bool hasOnlyWorkOnLines(const Profile &P) {
  return !P.WorkByLine.empty() && P.Lines.empty() &&
         (P.Total[metric::Wall] < limit::ShortRunNs ||
          (P.Samples.empty() && P.CallSamples.empty()));
}

uint64_t callsMadeIn(const Profile &P) {
  uint64_t Calls = 0;
  for (const LineWork &Each : P.WorkByLine)
    Calls += Each.Calls;
  return Calls;
}

std::vector<SampledFunction>
sampledFunctionsOf(const Profile &P, const std::vector<bool> &AskedFor) {
  if (P.Samples.empty() && P.SampledLines.empty())
    return {};
  std::vector<bool> HasProbes(P.Functions.size());
  for (const SourceLine &Line : P.Lines)
    HasProbes[Line.Function] = true;

  Hosts All;
  addLines(P, AskedFor, HasProbes, All);
  std::vector<uint64_t> Counts(P.Functions.size());
  for (const Sample &S : P.Samples) {
    const uint32_t Owner = P.Contexts[S.Context].Function;
    Counts[Owner] += S.Count;
    if (P.Functions[Owner].Kind == FunctionKind::Function &&
        !P.Functions[Owner].IsDynamic &&
        P.Functions[Owner].Symbol != format::NoFunction)
      All.try_emplace(Owner);
  }
  addShares(P, All);

  // The samples that a hidden function left to its caller have no lines there.
  const bool HidesAny =
      any_of(P.Functions, [](const Function &F) { return F.IsHidden; });
  const std::vector<uint64_t> Own = ownAmounts(P, metric::Cpu);
  const std::vector<uint64_t> OwnWork = ownAmounts(P, metric::Work);
  const bool RanksByTime = P.Ranking != metric::Work;
  const std::vector<int64_t> Inclusive = inclusiveTimes(P);
  std::vector<SampledFunction> Result;
  for (auto &[Index, Host] : All) {
    Host.Function = Index;
    Host.HasProbes = HasProbes[Index];
    Host.LacksLineTables =
        !HidesAny && Host.OwnNs == 0 && Counts[Index] >= limit::LeastSamples &&
        Host.LibraryNs + Host.KernelNs < limit::MostForeignShare * Own[Index];
    Host.OwnNs = std::max(Host.OwnNs, Own[Index]);
    Host.Work = std::max(Host.Work, OwnWork[Index]);
    Host.InclusiveNs = Inclusive[Index];
    Host.UnknownNs = std::max<int64_t>(Host.UnknownNs + Host.InclusiveNs, 0);
    for (SampledListing &Each : Host.Listings)
      Each.InclusiveNs = std::min(Each.InclusiveNs, Host.InclusiveNs);
    const auto RankOf = [&, Itself = Index](const SampledListing &Each) {
      return std::make_tuple(Each.Function == Itself,
                             RanksByTime ? Each.InclusiveNs : 0, Each.Work);
    };
    stable_sort(Host.Listings,
                [&](const SampledListing &A, const SampledListing &B) {
                  return RankOf(A) > RankOf(B);
                });
    if (!Host.HasProbes || !Host.Listings.empty())
      Result.push_back(std::move(Host));
  }
  stable_sort(Result, [&](const SampledFunction &A, const SampledFunction &B) {
    if (!RanksByTime)
      return A.Work > B.Work;
    // Of two that took as long, the caller comes first.
    return std::tie(A.InclusiveNs, B.OwnNs) > std::tie(B.InclusiveNs, A.OwnNs);
  });
  return Result;
}

std::string describeRest(const Profile &P, const SampledFunction &F) {
  std::vector<std::string> Parts;
  const auto Add = [&](uint64_t Ns, const char *Phrase, const auto &...Names) {
    const double Percent = std::min(percentOf(Ns, F.OwnNs), 100.0);
    if (Percent >= limit::LeastRestPercent)
      Parts.push_back(
          say(Phrase, std::to_string(std::lround(Percent)), Names...));
  };
  if (F.LacksLineTables)
    Add(F.OwnNs - F.LibraryNs - F.KernelNs, phrase::WithoutLineTables);
  if (F.ChiefLibrary && F.ChiefLibrary->CpuNs > F.LibraryNs / 2)
    Add(F.LibraryNs, phrase::MostlyInLibrary,
        labelsOf({&P.Functions[F.ChiefLibrary->Inside]}).front());
  else
    Add(F.LibraryNs, phrase::InLibraries);
  Add(F.KernelNs, phrase::InKernel);
  Add(F.NoLineNs, phrase::OnNoLine);
  return Parts.empty() ? "" : say(phrase::OfOwnCpuTime, join(Parts, ", "));
}

std::string describeUnknown(const Profile &P, const SampledFunction &F) {
  const double Percent = percentOf(F.UnknownNs, F.InclusiveNs);
  const bool IsListedForWork = F.Work != 0 && F.UnknownNs == F.InclusiveNs;
  if (F.LacksLineTables || IsListedForWork ||
      Percent < limit::LeastUnknownPercent)
    return "";
  const Metric M = metricOfLines(P);
  const Amounts &Self = P.Functions[F.Function].Self;
  const int64_t BlockedNs = M == metric::Wall || M == metric::Wait
                                ? Self[metric::Wait] - Self[metric::NoCore]
                                : 0;
  const double OutOfReachNs =
      shareOfUnplacedCalls(P, F.Function) * (F.InclusiveNs - Self[M]);
  return say(BlockedNs > F.UnknownNs / 2      ? phrase::NoKnownLineButWait
             : 2 * OutOfReachNs > F.UnknownNs ? phrase::NoKnownLineButTasks
                                              : phrase::NoKnownLine,
             std::to_string(std::lround(Percent)));
}

std::string describeUnknownWork(const SampledFunction &F) {
  const double Percent = percentOf(F.Work - F.WorkOnLines, F.Work);
  return Percent < limit::LeastUnknownPercent
             ? ""
             : say(phrase::NoKnownLineOfWork,
                   std::to_string(std::lround(Percent)));
}

} // namespace dwell
