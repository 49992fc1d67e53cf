#include "cli/analysis/Gate.h"

#include "cli/analysis/CoroutineParts.h"
#include "cli/analysis/CpuTime.h"
#include "cli/analysis/Moves.h"
#include "cli/support/Failure.h"

#include "llvm/ADT/STLExtras.h"

#include <cmath>

using namespace llvm;

namespace dwell {
namespace {

/// The heap recorder's warnings of what it did not see start with these words
/// in every release.
constexpr const char *HeapLossStarts[] = {"the heap figures ",
                                          "the heap recorder ran out"};
constexpr char MallocIsUnseen[] = "the heap figures lack calls of malloc";

/// A figure that is partly unseen could hide growth. What both sides miss alike
/// is passed over, unless that is malloc itself.
Error checkHeapWasSeen(const Gate &G, const Comparison &C) {
  const auto LossesOf = [](const Runs &Side) {
    std::set<StringRef> Losses;
    for (const StringRef Text : Side.Warnings)
      for (const char *Start : HeapLossStarts)
        if (const size_t At = Text.find(Start); At != StringRef::npos)
          Losses.insert(Text.substr(At));
    return Losses;
  };
  const std::set<StringRef> Before = LossesOf(C.Old);
  for (const Runs *Side : {&C.Old, &C.New})
    for (const StringRef Loss : LossesOf(*Side))
      if (Loss.contains(MallocIsUnseen) || Before.count(Loss) == 0)
        return failure("--" + G.Name + " cannot judge the " +
                       (Side == &C.Old ? "old" : "new") + " side: " + Loss);
  return Error::success();
}

Error checkFigures(const Gate &G, const Comparison &C) {
  if (G.Limited == metric::Work)
    for (const Runs *Side : {&C.Old, &C.New})
      if (Side->ProfilesWith[metric::Work] != Side->NumProfiles)
        return failure("--" + G.Name + " needs work in every run, and the " +
                       (Side == &C.Old ? "old" : "new") +
                       " side lacks it; build with --dwell-count=work");
  if (!is_contained(C.Metrics, G.Limited))
    return failure("--" + G.Name + " needs the metric " +
                   definitionOf(G.Limited).Name + " in every dump" +
                   (isOfHeap(G.Limited) ? "; use dwell run --heap" : ""));
  if (G.Limited == metric::Calls && C.New.HasProbes && !C.Old.HasProbes)
    return failure("--" + G.Name +
                   " needs calls, and the old side was not built with dwell");
  if ((G.Limited == metric::Calls && !C.New.HasProbes) ||
      none_of(C.Functions, [](const Change &Each) {
        return Each.New.IsUsed && Each.Subject->Symbol != format::NoFunction;
      }))
    return failure(
        "--" + G.Name +
        " has nothing to judge, since the new side ran no profiled "
        "function" +
        (C.New.ChoicesInForce.empty() ? "" : " under these choices"));
  if (G.Limited == metric::Calls && (C.Old.LacksCalls || C.New.LacksCalls))
    return failure("--" + G.Name +
                   " cannot follow --focus or --ignore in code that was built "
                   "with --dwell-count=functions; use the default level");
  return isOfHeap(G.Limited) ? checkHeapWasSeen(G, C) : Error::success();
}

class Judge {
public:
  Judge(const Gate &G, const Comparison &C) : G(G), C(C), M(G.Limited) {}

  /// Returns the metric in which \p Each breaks the limit, if it does. \p Moved
  /// of its growth counts as if it had been the function's all along.
  std::optional<Metric> breach(const Change &Each, double Moved = 0) const {
    if (!isBeyondNoise(Each, M, Moved) ||
        (M == metric::Calls && Each.OldSubject && isSplit(*Each.OldSubject)))
      return std::nullopt;
    const double Growth = Each.growthOf(M) - Moved - C.changeByLoad(Each, M);
    if (Each.Old.IsUsed)
      return ifOver(M, Growth, Each.Old[M].mean() + Moved);
    // A new function is held against the old run. Idle threads add to its total
    // wall time, but not to its length or its CPU time.
    if (!isTime(M))
      return ifOver(M, Growth, C.Total.Old[M].mean());
    if (ifOver(M, Growth,
               std::min(C.Total.Old[M].mean(), C.Old.ElapsedNs.mean())))
      return M;
    if (!judgesCpuToo() || !isBeyondNoise(Each, metric::Cpu, Moved))
      return std::nullopt;
    return ifOver(metric::Cpu, Each.growthOf(metric::Cpu) - Moved,
                  C.Total.Old[metric::Cpu].mean());
  }

  std::optional<Metric> breachOfTotal() const {
    if (breach(C.Total))
      return M;
    if (judgesCpuToo() && C.Total.growthOf(metric::Cpu) >= limit::ShortRunNs &&
        isBeyondNoise(C.Total, metric::Cpu, 0) && isTotalOver(metric::Cpu))
      return metric::Cpu;
    return std::nullopt;
  }

  bool isUndecided(ArrayRef<Offender> Offenders) const {
    if (Offenders.empty())
      return isTotalOver(M) && C.Total.growthOf(M) >= leastOf(C.Total, M);
    return !C.hasRepeats() && none_of(Offenders, [](const Offender &Each) {
      return Each.Where->New[Each.Grown].isFarAbove(Each.Where->Old[Each.Grown],
                                                    /*IsTime=*/true);
    });
  }

private:
  bool judgesCpuToo() const {
    return M == metric::Wall && C.allRunsHave(metric::Cpu);
  }

  /// The least growth that can fail the gate.
  double leastOf(const Change &Each, Metric Grown) const {
    if (isTime(Grown))
      return std::max(1e6,
                      (Each.Old.IsUsed ? Each.Old : Each.New).ScaleNs / 100);
    // One more allocation, such as that of a new static, is no trend.
    if (Grown == metric::Allocs && G.Percent != 0)
      return std::nextafter(1.0, 2.0);
    return 0;
  }

  bool isBeyondNoise(const Change &Each, Metric Grown, double Moved) const {
    return C.trendOf(Each, Grown, Each.Old[Grown].raisedBy(Moved),
                     leastOf(Each, Grown), G.Percent / 100) == Trend::Up;
  }

  std::optional<Metric> ifOver(Metric Grown, double Growth, double Base) const {
    if (Growth * 100 > Base * G.Percent)
      return Grown;
    return std::nullopt;
  }

  bool isTotalOver(Metric Grown) const {
    return ifOver(Grown, C.Total.growthOf(Grown), C.Total.Old[Grown].mean())
        .has_value();
  }

  const Gate &G;
  const Comparison &C;
  Metric M;
};

/// Clears those of \p Suspects whose growth only moved to them. The smallest
/// claims go first, so that a real regression leaves them their share.
void excuseMoves(std::vector<Offender> &Suspects, const Judge &Rules,
                 const Comparison &C, const PairedPaths &Paths, Metric M) {
  Moves Network(C, Paths, M, Suspects.size());
  for (Offender &Each : reverse(Suspects)) {
    Each.Moved =
        Network.claim(Each.Where - C.Functions.data(), Each.Where->growthOf(M));
    Each.Grown = Rules.breach(*Each.Where, Each.Moved).value_or(metric::None);
  }
  erase_if(Suspects,
           [](const Offender &Each) { return Each.Grown == metric::None; });
}

} // namespace

Expected<Verdict> judge(const Gate &G, const Comparison &C,
                        const PairedPaths &Paths, bool LacksEvidence) {
  Verdict Found{G};
  Found.LacksEvidence = LacksEvidence;
  if (Error E = checkFigures(G, C))
    return E;
  const Metric M = G.Limited;
  if (M == metric::Work) {
    if (Error E = judgeWork(C, G.Percent, G.Each, LacksEvidence)
                      .moveInto(Found.OfWork))
      return E;
    return Found;
  }
  const Judge Rules(G, C);
  for (const Change &Each : C.Functions)
    if (const std::optional<Metric> Grown = Rules.breach(Each))
      Found.Offenders.push_back({&Each, *Grown});
  stable_sort(Found.Offenders, [M](const Offender &A, const Offender &B) {
    return A.Where->growthOf(M) > B.Where->growthOf(M);
  });
  // A call cannot move: that of an extracted helper is one more.
  if (M != metric::Calls && !Found.Offenders.empty())
    excuseMoves(Found.Offenders, Rules, C, Paths, M);
  if (isTime(M)) {
    if (const std::optional<Metric> Grown = Rules.breachOfTotal())
      Found.Offenders.push_back({&C.Total, *Grown});
    Found.IsUndecided = Rules.isUndecided(Found.Offenders);
  }
  return Found;
}

} // namespace dwell
