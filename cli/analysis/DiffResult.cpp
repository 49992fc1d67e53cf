#include "cli/analysis/DiffResult.h"

#include "cli/analysis/Shortfalls.h"
#include "cli/analysis/Wording.h"

using namespace llvm;

namespace dwell {

/// Whether wall time changed mostly in waits, and those only follow from work
/// that changed the length of the run.
static bool waitsFollowWork(const Comparison &C) {
  const Change &Total = C.Total;
  if (Total.Trends[metric::Cpu] != Total.Trends[metric::Wall])
    return false;
  const double Cpu = Total.growthOf(metric::Cpu);
  const double Sign = Cpu > 0 ? 1 : -1;
  return Cpu / Total.growthOf(metric::Wall) < limit::CauseShare &&
         Sign * (Cpu + Total.growthOf(metric::NoCore)) >=
             Sign * limit::CauseShare *
                 (C.New.ElapsedNs.mean() - C.Old.ElapsedNs.mean());
}

Expected<DiffResult> DiffResult::make(const Comparison &Changes,
                                      ArrayRef<Gate> Gates,
                                      bool IsMetricChosen) {
  DiffResult Result{Changes, pairPaths(Changes), shortfallsOf(Changes)};
  MetricList Wanted;
  for (const Gate &Each : Gates) {
    Expected<Verdict> Found =
        judge(Each, Changes, Result.Paths, !Result.Shortfalls.empty());
    if (!Found)
      return Found.takeError();
    if (Found->hasOffenders())
      Wanted.push_back(Each.Limited);
    if (!Found->Offenders.empty())
      Wanted.push_back(Found->Offenders.back().Grown);
    Result.Verdicts.push_back(std::move(*Found));
  }
  Wanted.push_back(Changes.Ranking);
  Wanted.push_back(metric::Work);
  Wanted.push_back(metric::Calls);
  const auto Changed = find_if(
      Wanted, [&](Metric M) { return Changes.Total.Trends[M] != Trend::Same; });
  if (Changed != Wanted.end()) {
    const bool IsWork =
        *Changed == metric::Wall && !IsMetricChosen && waitsFollowWork(Changes);
    Result.Why =
        causeOf(Changes, Result.Paths, IsWork ? metric::Cpu : *Changed);
  }
  Result.HasPassedOverWaits = Changes.Ranking == metric::Cpu &&
                              !IsMetricChosen && Changes.New.HasProbes;
  return Result;
}

bool DiffResult::hasPassed() const {
  return all_of(Verdicts, [](const Verdict &Each) { return Each.hasPassed(); });
}

} // namespace dwell
