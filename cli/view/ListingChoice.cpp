#include "cli/view/ListingChoice.h"

#include "cli/analysis/CpuTime.h"
#include "cli/analysis/SystemHeaders.h"
#include "cli/support/Units.h"

#include "llvm/ADT/STLExtras.h"

#include <numeric>

using namespace llvm;

namespace dwell {
namespace {

double percentOfCpu(const Profile &P, uint64_t Ns) {
  return percentOf(Ns, P.Total[hasCpuTime(P) ? metric::Cpu : metric::Wall]);
}

/// Why a function without probes is listed only if the user names it.
enum class Obstacle : uint8_t { None, SystemHeader, NoSource };

Obstacle obstacleOf(const Profile &P, const SampledFunction &Host,
                    Sources &Files) {
  const Function &F = P.Functions[Host.Function];
  if (!F.isInside())
    return Obstacle::None;
  // Such a function may have the user's code inlined, as a sort has its lambda.
  if (isSystemHeader(F.File))
    return Obstacle::SystemHeader;
  const bool IsOfProgram =
      P.LacksProbes && any_of(P.Places->modules(), [&](const Module &Each) {
        return Each.IsProgram && Each.Path == F.Module;
      });
  return any_of(Host.Listings,
                [&](const SampledListing &Each) {
                  return IsOfProgram || Files.has(Each.Lines.front());
                })
             ? Obstacle::None
             : Obstacle::NoSource;
}

/// Weighs functions as chooseListings says, in percent of the whole.
class Scales {
public:
  Scales(const Profile &P, const std::vector<Obstacle> &Obstacles)
      : P(P), M(metricOfLines(P)), IsCalled(P.Functions.size()) {
    for (const SampledCall &Call : P.SampledCalls) {
      const SampledLine &Line = P.SampledLines[Call.Line];
      const Function &Callee = P.Functions[Call.Callee];
      if (Obstacles[Call.Callee] != Obstacle::None)
        continue;
      const auto Raise = [&](uint32_t Function) {
        int64_t &Largest = LargestCalls[{Line.Host, Function}];
        Largest = std::max(Largest, Call.Inclusive[M]);
      };
      Raise(Line.Function);
      if (Callee.Kind == FunctionKind::Inlined || Call.Callee == Line.Host)
        continue;
      Raise(NoIndex);
      if (Obstacles[Line.Host] == Obstacle::None)
        IsCalled[Call.Callee] = true;
    }
  }

  double of(const SampledFunction &Host) const {
    const int64_t Passed = IsCalled[Host.Function]
                               ? LargestCalls.lookup({Host.Function, NoIndex})
                               : 0;
    return weigh(Host.InclusiveNs - Passed, Host.OwnNs, Host.Work);
  }

  double of(const SampledFunction &Host, const SampledListing &Each) const {
    return weigh(Each.InclusiveNs -
                     LargestCalls.lookup({Host.Function, Each.Function}),
                 Each.SelfNs, Each.SelfWork);
  }

private:
  /// Long waits must not hide all that ran.
  double weigh(int64_t Ns, uint64_t OwnCpuNs, uint64_t Work) const {
    const double OfWork = percentOf(Work, P.Total[metric::Work]);
    if (P.Ranking == metric::Work)
      return OfWork;
    const bool CountsCpu = M == metric::Wall || M == metric::Cpu;
    return std::max({percentOf(Ns, P.Total[M]),
                     CountsCpu ? percentOfCpu(P, OwnCpuNs) : 0,
                     CountsCpu ? OfWork : 0});
  }

  const Profile &P;
  Metric M;
  std::vector<bool> IsCalled;
  /// By host and function. With NoIndex for the function, they are of all the
  /// host's code.
  DenseMap<std::pair<uint32_t, uint32_t>, int64_t> LargestCalls;
};

std::vector<Obstacle> obstaclesOf(const Profile &P,
                                  ArrayRef<SampledFunction> Sampled,
                                  Sources &Files) {
  std::vector<Obstacle> All;
  All.reserve(P.Functions.size());
  for (const Function &F : P.Functions)
    if (foldsIntoCaller(F))
      All.push_back(Obstacle::SystemHeader);
    else if (F.Kind == FunctionKind::Library || F.isExternal())
      All.push_back(Obstacle::NoSource);
    else
      All.push_back(Obstacle::None);
  for (const SampledFunction &Host : Sampled)
    All[Host.Function] = obstacleOf(P, Host, Files);
  return All;
}

} // namespace

bool LinesOptions::isHot(const Profile &P, uint64_t Ns) const {
  return percentOfCpu(P, Ns) >= ThresholdPercent;
}

std::vector<SampledFunction> chooseListings(const Profile &P,
                                            ArrayRef<SampledFunction> Sampled,
                                            const std::vector<bool> &Chosen,
                                            const LinesOptions &Options,
                                            Sources &Files, Footnotes &Notes) {
  const std::vector<Obstacle> Obstacles = obstaclesOf(P, Sampled, Files);
  const Scales Weights(P, Obstacles);
  const uint64_t AllCalls = callsMadeIn(P);
  std::vector<SampledFunction> Candidates;
  std::vector<double> Ranks;
  size_t Cut = 0, OfSystem = 0, WithoutSource = 0;
  const auto IsEmpty = [&](const auto &Each) {
    return Each.Work == 0 &&
           (Each.InclusiveNs == 0 || P.Ranking == metric::Work);
  };
  for (SampledFunction Host : Sampled) {
    erase_if(Host.Listings, [&](const SampledListing &Each) {
      return !Chosen[Host.Function] && !Chosen[Each.Function];
    });
    if ((!Chosen[Host.Function] && Host.Listings.empty()) || IsEmpty(Host))
      continue;
    double Weight = Weights.of(Host);
    const Obstacle Why =
        Options.AreNamed ? Obstacle::None : Obstacles[Host.Function];
    if (std::max(Weight, percentOf(Host.CallsMade, AllCalls)) <
        Options.ThresholdPercent) {
      Cut += Why == Obstacle::None;
      continue;
    }
    erase_if(Host.Listings, [&](const SampledListing &Each) {
      if (Each.Function == Host.Function)
        return Why != Obstacle::None;
      const bool IsLight = Weights.of(Host, Each) < Options.ThresholdPercent;
      Cut += IsLight && Why != Obstacle::NoSource;
      return IsLight || Why == Obstacle::NoSource || IsEmpty(Each);
    });
    if (Why != Obstacle::None) {
      ++(Why == Obstacle::SystemHeader ? OfSystem : WithoutSource);
      if (Host.Listings.empty())
        continue;
      Weight = Weights.of(Host, Host.Listings.front());
    }
    Candidates.push_back(std::move(Host));
    Ranks.push_back(Weight);
  }

  std::vector<size_t> Order(Candidates.size());
  std::iota(Order.begin(), Order.end(), 0);
  stable_sort(Order, [&](size_t A, size_t B) { return Ranks[A] > Ranks[B]; });
  Order.resize(limitedTo(Options.Top, Order.size()));
  Cut += Candidates.size() - Order.size();
  sort(Order);
  std::stable_partition(Order.begin(), Order.end(), [&](size_t Index) {
    return !isSystemHeader(P.Functions[Candidates[Index].Function].File);
  });
  std::vector<SampledFunction> Shown;
  Shown.reserve(Order.size());
  for (const size_t Index : Order)
    Shown.push_back(std::move(Candidates[Index]));

  if (Cut != 0)
    Notes.add(moreOf(Cut, "function") +
              (P.has(metric::Work) ? " had work" : " had samples") +
              " (--threshold 0 shows them, and all lines).");
  if (OfSystem != 0)
    Notes.add("System headers define " + countOf(OfSystem, "more function") +
              " (--match NAME lists one).");
  if (WithoutSource != 0)
    Notes.add("The source of " + countOf(WithoutSource, "library function") +
              " is missing (dwell report --inside lists such functions).");
  return Shown;
}

} // namespace dwell
