#include "cli/analysis/Activity.h"

#include "cli/analysis/ChoiceNotes.h"
#include "cli/analysis/CpuTime.h"
#include "cli/model/Arithmetic.h"

#include "llvm/ADT/STLExtras.h"

#include <cerrno>
#include <csignal>
#include <unistd.h>

using namespace llvm;

namespace dwell {

namespace {

void addRates(FunctionActivity &Into, const Amounts &Self,
              const Amounts &Inclusive, Metric Ranking, uint64_t IntervalNs) {
  const double Ns = std::max<uint64_t>(IntervalNs, 1);
  Into.CallsPerSecond += 1e9 * Self[metric::Calls] / Ns;
  Into.SelfLoad += Self[Ranking] / Ns;
  Into.InclusiveLoad += Inclusive[Ranking] / Ns;
  Into.WaitLoad += Self[metric::Wait] / Ns;
}

/// Drops the functions that did nothing, and sorts the rest.
void keepActive(Activity &Sum) {
  erase_if(Sum.Functions, [&](const FunctionActivity &F) {
    return F.CallsPerSecond == 0 && F.SelfLoad == 0 && F.InclusiveLoad == 0 &&
           (!Sum.ListsWaits || F.WaitLoad == 0);
  });
  stable_sort(Sum.Functions,
              [](const FunctionActivity &A, const FunctionActivity &B) {
                return A.SelfLoad > B.SelfLoad;
              });
}

} // namespace

Activity activityOf(const Profile &Recent, uint64_t IntervalNs,
                    const Profile &SoFar) {
  Activity Sum{{},
               SoFar.Processes,
               IntervalNs,
               Recent.Ranking,
               ranksPastWaits(Recent),
               Recent.ChoicesInForce,
               {}};
  FunctionIndex Indexes;
  for (size_t I = 0; I != SoFar.Functions.size(); ++I)
    Indexes.add(SoFar.Functions[I], I);
  for (const Function &F : Recent.Functions) {
    const uint32_t Index = Indexes.find(F);
    Sum.Functions.push_back({Index == NoIndex ? F : SoFar.Functions[Index]});
    addRates(Sum.Functions.back(), F.Self, F.Inclusive, Sum.Ranking,
             IntervalNs);
  }
  keepActive(Sum);
  return Sum;
}

bool isRunning(const Process &P) {
  if (!P.isCheckpoint() && P.State != "requested")
    return false;
  char Host[256] = {};
  gethostname(Host, sizeof(Host) - 1);
  // Signal 0 only tests whether the process exists. A process on another host
  // cannot be tested, and is assumed to be running.
  return P.Host != Host || kill(static_cast<pid_t>(P.Pid), 0) == 0 ||
         errno != ESRCH;
}

void ActivityTracker::update(const std::string &File, const Profile &P) {
  Dump &Last = Dumps[File];
  const bool Continues =
      Last.Processes.size() == 1 && P.Processes.size() == 1 &&
      Last.Processes[0].identity() == P.Processes[0].identity() &&
      Last.WallNs <= P.WallNs && Last.Calls <= P.Total[metric::Calls];
  // The last version is of no use if another process now writes this file, or
  // if this one called dwell_reset.
  if (!Continues)
    Last = Dump();

  Dump Now{P.Processes,
           P.WallNs,
           P.Total[metric::Calls],
           P.WallNs - Last.WallNs,
           P.Ranking,
           ranksPastWaits(P),
           hasCpuTime(P),
           P.ChoicesInForce};
  for (const Function &F : P.Functions) {
    if (!F.IsUsed)
      continue;
    const uint32_t Known = Last.Indexes.find(F);
    const Figures Before =
        Known == NoIndex ? Figures() : Figures(Last.Functions[Known].SoFar);
    Now.Indexes.add(F, Now.Functions.size());
    Now.Functions.push_back({F, remainderOf(F.Self, Before.Self),
                             remainderOf(F.Inclusive, Before.Inclusive)});
  }
  Last = std::move(Now);
}

Activity ActivityTracker::current(ArrayRef<std::string> Files) const {
  Activity Sum;
  std::vector<const Dump *> Known;
  for (const std::string &File : Files)
    if (const auto It = Dumps.find(File); It != Dumps.end()) {
      Known.push_back(&It->second);
      append_range(Sum.Processes, It->second.Processes);
      addChoices(Sum.ChoicesInForce, It->second.ChoicesInForce);
    }
  // One process that ranks by CPU time decides for all that can follow it.
  for (const Dump *D : Known) {
    if (D->Ranking != metric::Wall)
      Sum.Ranking = D->Ranking;
    Sum.ListsWaits |= D->ListsWaits;
  }
  if (Sum.ListsWaits &&
      any_of(Known, [](const Dump *D) { return !D->HasCpuTime; })) {
    Sum.Ranking = metric::Wall;
    Sum.ListsWaits = false;
  }
  const bool AnyRuns = any_of(Sum.Processes, isRunning);

  FunctionIndex Indexes;
  for (const Dump *D : Known) {
    const bool Counts = !AnyRuns || any_of(D->Processes, isRunning);
    if (Counts)
      Sum.IntervalNs = std::max(Sum.IntervalNs, D->IntervalNs);
    for (const Entry &One : D->Functions) {
      uint32_t Index = Indexes.find(One.SoFar);
      if (Index == NoIndex) {
        Index = Sum.Functions.size();
        Indexes.add(One.SoFar, Index);
        Sum.Functions.push_back({One.SoFar});
      } else {
        Function &All = Sum.Functions[Index].SoFar;
        All.Self = boundedSum(All.Self, One.SoFar.Self);
        All.Inclusive = boundedSum(All.Inclusive, One.SoFar.Inclusive);
      }
      if (Counts)
        addRates(Sum.Functions[Index], One.Self, One.Inclusive, Sum.Ranking,
                 D->IntervalNs);
    }
  }
  keepActive(Sum);
  return Sum;
}

} // namespace dwell
