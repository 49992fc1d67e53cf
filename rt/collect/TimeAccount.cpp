#include "rt/collect/TimeAccount.h"

#include "rt/abi/Proportion.h"
#include "rt/collect/Division.h"
#include "rt/threads/ProfileLock.h"

namespace dwell {
namespace {

OpenWait openWaitOf(const RowReader &Rows) {
  const OpenStretch &Open = Rows.openStretch();
  Thread *Live = Rows.liveThread();
  if (!Open.WaitNs || TheStopwatch.isPaused() ||
      !Rows.figures().Looks.entryOf(*Open.Context))
    return {};
  // Asking for its switches is slow. A thread that has run for less than a time
  // slice has most likely blocked, as those of an idle pool have.
  if (Open.Ns - Open.WaitNs < Millisecond)
    return {Open.Context, {Open.WaitNs, {1, 0}}};
  return {Open.Context,
          {Open.WaitNs, Live->Waits.pendingSwitches(
                            Live->Waits.switchesSoFar(Live->Life.Id))}};
}

} // namespace

Estimate unclockedTimeOf(const RowReader &Rows, uint64_t Now) {
  const Counts Seen = Rows.measured(Rows.figures().Tree.unclocked());
  const uint64_t WallNs = Clock::toNs(Seen[SelfCycles], Now),
                 CpuNs = since(Seen[WaitNs], WallNs);
  return {CpuNs, WallNs - CpuNs, 0, 0, 0};
}

void divideTimes(const RowReader &Rows, const Usage &Used, uint64_t Now) {
  DWELL_CHECK(ProfileLock::mayBeHeld());
  Figures &Source = Rows.figures();
  divideNoCore(Source.Looks, Used.NoCoreNs, openWaitOf(Rows));
  Estimate Whole = unclockedTimeOf(Rows, Now);
  if (const RowLooks *Own = Source.Tree.unclocked().Looks.load()) {
    Whole.PreemptedNs = min(Own->PreemptedNs, Whole.BlockedNs);
    Whole.WokenNs = min(Own->WokenNs, Whole.BlockedNs - Whole.PreemptedNs);
    Whole.BlockedNs -= Whole.noCoreNs();
  }
  divideUnclocked(Source.Looks, Whole);
}

TimeAccount::TimeAccount(const RowReader &Rows, const Usage &Used, uint64_t Now)
    : Now(Now), KernelNs(Used.CpuNs) {
  divideTimes(Rows, Used, Now);
  CallTree &Tree = Rows.figures().Tree;
  auto ColumnsOf = [&](const Row &Each) {
    return unfitted(Each, Rows.measured(Each));
  };
  auto AddOutside = [&](const Row &Each) {
    const RowColumns Own = ColumnsOf(Each);
    for (unsigned I = format::SelfNs; I <= format::Looks; ++I)
      Outside[I] += Own[I];
  };
  AddOutside(Tree.root());
  ClaimedNs = OverheadNs = ColumnsOf(Tree.runtime())[format::CpuNs];
  Rows.forEachPublished([&](const Row &Each) {
    if (Each.isSwitch() && !Each.Parent->Parent)
      return AddOutside(Each);
    ClaimedNs += ColumnsOf(Each)[format::CpuNs];
  });

  // The kernel has counted what came before the first probe too, so the time
  // outside is what the rest leaves.
  const uint64_t OutsideNs = since(ClaimedNs, KernelNs);
  Outside[format::SelfNs] = Outside[format::CpuNs] = OutsideNs;
  Outside[format::ProbeNs] = min(Outside[format::ProbeNs], OutsideNs);
  Outside[format::EstimatedNs] = min(Outside[format::EstimatedNs], OutsideNs);
  OverheadNs = fitToKernel(OverheadNs, ClaimedNs, KernelNs);
}

RowColumns TimeAccount::unfitted(const Row &Each, const Counts &Seen) const {
  const uint64_t ClockedNs = Clock::toNs(Seen[SelfCycles], Now),
                 WaitedNs = min(Seen[WaitNs], ClockedNs);
  RowColumns Out = {};
  Out[format::Calls] = Seen[Calls];
  Out[format::SelfNs] = ClockedNs;
  Out[format::ProbeNs] =
      Clock::toNs(Seen[ScaledProbeCycles] / ReadCost::Scale, Now);
  Out[format::CpuNs] = ClockedNs - WaitedNs;
  Out[format::BlockingNs] = Seen[BlockingNs];
  if (const RowLooks *Entry = Each.Looks.load()) {
    const Estimate &Own = Entry->Shown;
    Out[format::SelfNs] += Own.wallNs();
    Out[format::EstimatedNs] = Own.wallNs();
    Out[format::Looks] = Own.NumLooks;
    Out[format::CpuNs] += Own.CpuNs;
    Out[format::NoCoreNs] =
        min(Entry->PreemptedNs + Entry->WokenNs, WaitedNs) + Own.noCoreNs();
  }
  return Out;
}

RowColumns TimeAccount::columnsOf(const Row &Each, const Counts &Seen) const {
  RowColumns Out = unfitted(Each, Seen);
  Out[format::CpuNs] = fitToKernel(Out[format::CpuNs], ClaimedNs, KernelNs);
  return Out;
}

} // namespace dwell
