#include "rt/collect/Measured.h"

#include "rt/collect/EndedThreads.h"
#include "rt/threads/Registry.h"

namespace dwell {
namespace {

/// A live value can dip for a moment, between a claim of time and its addition.
uint64_t atLeastZero(uint64_t Value) {
  return static_cast<int64_t>(Value) < 0 ? 0 : Value;
}

Usage liveUsage(const Thread &Source) {
  Usage Now = Source.Stage.load() == Thread::Running ? usageOf(Source.Id)
                                                     : Source.UsageAtEnd;
  return {since(Source.UsageAtStart.CpuNs, Now.CpuNs),
          since(Source.UsageAtStart.WaitedNs, Now.WaitedNs)};
}

void adjustAll(int Sign) {
  Registry::forEach([Sign](Thread &Each) {
    RowReader(Each.Tree, &Each).adjust(Sign);
    const Usage Live = liveUsage(Each);
    Each.UsageAdjustment.CpuNs += Sign * Live.CpuNs;
    Each.UsageAdjustment.WaitedNs += Sign * Live.WaitedNs;
  });
}

} // namespace

void readFacts(Thread &Source, const Moment &Now, ThreadFacts &Out) {
  const bool IsRunning = Source.Stage.load() == Thread::Running;
  Out.Label.clear()
      << (IsRunning ? Source.NameAtStart : Source.NameAtEnd).text();
  Moment Until = Now;
  if (IsRunning)
    readThreadName(Source.Id, Out.Label);
  else
    Until.Measured = Source.End.Measured;
  Out.Id = IsRunning ? Source.Id : 0;
  Out.Count = 1;
  Out.WallNs = Until.nsSince(Source.MeasuredAtStart);
  Out.PhaseWallNs = Source.PhaseTree.wasUsed() ? Out.WallNs : 0;
  const Usage Live = Now.IsPaused ? Usage() : liveUsage(Source);
  Out.Used = {atLeastZero(Live.CpuNs + Source.UsageAdjustment.CpuNs),
              atLeastZero(Live.WaitedNs + Source.UsageAdjustment.WaitedNs)};
}

RowReader::RowReader(CallTree &Tree, Thread *Live)
    : Tree(Tree), Live(Live), Open(Live ? Live->openRow(OpenCounts) : nullptr),
      NumRows(Tree.rows().size()) {}

Counts RowReader::live(const Row &Each) const {
  return &Each == Open ? OpenCounts : Each.counts();
}

Counts RowReader::measured(const Row &Each) const {
  if (!Live)
    return Each.counts();
  Counts Sum = TheStopwatch.isPaused() ? Counts{} : live(Each);
  if (const Counts *Adjustment = Live->RowAdjustments.at(Each.Index))
    for (unsigned I = 0; I < NumColumns; ++I)
      Sum[I] = atLeastZero(Sum[I] + (*Adjustment)[I]);
  return Sum;
}

/// Rows with nothing in or below them are left out: recursive calls, which
/// count in an ancestor, and what is left from before a reset or fork.
void RowReader::markRowsToVisit() {
  for (uint32_t I = 0; I < NumRows; ++I)
    Tree.rows().at(I)->VisitIndex = Skipped;
  for (uint32_t I = NumRows; I--;) {
    Row &Each = *Tree.rows().at(I);
    if (!Each.Callee.load())
      continue;
    if (Each.VisitIndex == Skipped) {
      const Counts Seen = measured(Each);
      if (!Seen[Calls] && !Seen[PreciseCycles] && !Seen[SampledCycles])
        continue;
    }
    Each.VisitIndex = Each.Parent->VisitIndex = Wanted;
  }
}

void RowReader::adjust(int Sign) {
  for (uint32_t I = 0; I < NumRows; ++I) {
    const Row &Each = *Tree.rows().at(I);
    if (!Each.Callee.load())
      continue;
    Counts *Adjustment = Live->RowAdjustments.reach(I);
    if (!Adjustment)
      return warn(Warning::OutOfMemory);
    const Counts Seen = live(Each);
    for (unsigned Column = 0; Column < NumColumns; ++Column)
      (*Adjustment)[Column] += Sign * Seen[Column];
  }
}

RowTimes::RowTimes(const Counts &Seen, uint64_t Now)
    : SelfNs(Clock::toNs(Seen[PreciseCycles] + Seen[SampledCycles], Now)),
      ProbeNs(Clock::toNs(
          Seen[ClockReads] * Thread::ScaledReadCost / Thread::CostScale, Now)),
      SampledNs(Clock::toNs(Seen[SampledCycles], Now)) {}

void setPaused(bool Paused) {
  if (Paused == TheStopwatch.isPaused())
    return;
  TheStopwatch.setPaused(Paused, Clock::now());
  adjustAll(Paused ? 1 : -1);
}

void resetProfile() {
  Registry::reap();
  EndedThreads::clear();
  TheStopwatch.reset(Clock::now());
  Registry::forEach([](Thread &Each) {
    Each.RowAdjustments.clear();
    Each.UsageAdjustment = {};
  });
  if (!TheStopwatch.isPaused())
    adjustAll(-1);
}

} // namespace dwell
