#include "rt/collect/Measured.h"

namespace dwell {
namespace {

/// A live value plus its adjustment can be negative for a moment, after a probe
/// has claimed a stretch of time and before it has added that to the row.
uint64_t atLeastZero(uint64_t Value) {
  return static_cast<int64_t>(Value) < 0 ? 0 : Value;
}

/// Returns the time since the last probe or tick, which has not been given out
/// yet, and sets \p Out to its row's counts with that time added. There is no
/// row for a thread that ticks or keeps running probes, which has next to no
/// such time.
Part openStretch(const Thread &Source, Counts &Out) {
  for (int Try = 0; Try < 4; ++Try) {
    const ThreadClock::Stamp Seen = Source.Time.stamp();
    if (Seen.mode() == ThreadClock::Ticking)
      break;
    const Window &Current = *Source.Place.resolve(
        Seen.mode() == ThreadClock::Idle ? WhileRecalled : WhileParked);
    // The root's time is not recorded, and ended threads are at the root.
    if (!Source.Windows.owns(Current) || !functionOf(*Current.Context.load()))
      break;
    const Row *Open = Current.Context.load();
    Out = Open->counts();
    const uint64_t EndedAt = Source.Leaving.Cycles.load();
    const uint64_t Waited =
        EndedAt ? Source.Leaving.WaitedNs.load()
                : Source.Waits.pending(WaitMeter::Reading::of(Source.Life.Id));
    const uint64_t Now = Clock::now();
    const uint64_t Stretch = since(Seen.time(), EndedAt ? EndedAt : Now);
    Out[PreciseCycles] += Stretch;
    const uint64_t Ns = Clock::toNs(Stretch, Now);
    Out[WaitNs] += min(Waited, Ns);
    if (Source.Time.stamp().Bits == Seen.Bits)
      return {Open, Ns, min(Waited, Ns), true};
  }
  return {};
}

} // namespace

void readFacts(Thread &Source, const Moment &Now, ThreadFacts &Out) {
  const Lifetime &Life = Source.Life;
  const bool IsRunning = Life.isRunning();
  Out.Label.clear() << (IsRunning ? Life.NameAtStart : Life.NameAtEnd).text();
  Moment Until = Now;
  if (IsRunning)
    readThreadName(Life.Id, Out.Label);
  else
    Until.Measured = Life.MeasuredAtEnd;
  Out.Id = IsRunning ? Life.Id : 0;
  Out.Count = 1;
  Out.WallNs = Until.nsSince(Life.MeasuredAtStart);
  Out.PhaseWallNs = Source.Measured.PhaseTree.wasUsed() ? Out.WallNs : 0;
  const Usage Live = Now.IsPaused ? Usage() : Life.used();
  // The two clocks are read a moment apart, which matters in a very short
  // thread.
  Out.Used = {
      min(atLeastZero(Live.CpuNs + Source.Adjusted.Used.CpuNs), Out.WallNs),
      atLeastZero(Live.WaitedNs + Source.Adjusted.Used.WaitedNs)};
}

uint64_t usedCpuNs(const Thread &Source) {
  const uint64_t LiveNs = TheStopwatch.isPaused() ? 0 : Source.Life.usedCpuNs();
  return atLeastZero(LiveNs + Source.Adjusted.Used.CpuNs);
}

RowReader::RowReader(Figures &Source, Thread *Live)
    : Tree(Source.Tree), Samples(Source.Samples), Heap(Source.Heap), Live(Live),
      Running(Live ? openStretch(*Live, OpenCounts) : Part()),
      NumRows(Tree.rows().size()) {}

Counts RowReader::live(const Row &Each) const {
  return &Each == Running.Context ? OpenCounts : Each.counts();
}

Counts RowReader::measured(const Row &Each) const {
  if (!Live)
    return Each.counts();
  Counts Sum = TheStopwatch.isPaused() ? Counts{} : live(Each);
  if (const Counts *Adjustment = Live->Adjusted.Rows.at(Each.Index))
    for (unsigned I = 0; I < NumColumns; ++I)
      Sum[I] = atLeastZero(Sum[I] + (*Adjustment)[I]);
  return Sum;
}

/// Rows with nothing in or below them are left out: recursive calls, which
/// count in an ancestor, and what is left from before a reset or fork.
void RowReader::markRowsToVisit() {
  for (uint32_t I = 0; I < NumRows; ++I)
    Tree.rows().at(I)->VisitIndex = Skipped;
  Samples.forEach(Epoch, [this](const SampleTable::Entry &Each) {
    Row *Named[] = {Each.Context.load(), Each.Callee.load()};
    for (Row *One : Named)
      if (One && One->Index < NumRows)
        One->VisitIndex = Wanted;
  });
  for (uint32_t I = NumRows; I--;) {
    Row &Each = *Tree.rows().at(I);
    if (!Each.Callee.load())
      continue;
    if (Each.VisitIndex == Skipped) {
      const Counts Seen = measured(Each);
      if (!Seen[Calls] && !Seen[PreciseCycles] && !Seen[SampledCycles] &&
          !Seen[BlockingNs] && !Heap.figuresOf(Each).Allocs)
        continue;
    }
    Each.VisitIndex = parentOf(Each).VisitIndex = Wanted;
  }
}

uint64_t RowReader::cpuNs(uint64_t Now) const {
  uint64_t Sum = 0;
  for (uint32_t I = 0; I < NumRows; ++I)
    if (const Row &Each = *Tree.rows().at(I);
        Each.Callee.load() && (!Each.isSwitch() || Each.Parent->Parent))
      Sum += columnsOf(measured(Each), Now)[format::CpuNs];
  return Sum;
}

void RowReader::adjust(int Sign) {
  for (uint32_t I = 0; I < NumRows; ++I) {
    const Row &Each = *Tree.rows().at(I);
    if (!Each.Callee.load())
      continue;
    Counts *Adjustment = Live->Adjusted.Rows.reach(I);
    if (!Adjustment)
      return warn(Warning::OutOfMemory);
    const Counts Seen = live(Each);
    for (unsigned Column = 0; Column < NumColumns; ++Column)
      (*Adjustment)[Column] += Sign * Seen[Column];
  }
}

RowColumns columnsOf(const Counts &Seen, uint64_t Now) {
  RowColumns Out = {};
  Out[format::Calls] = Seen[Calls];
  Out[format::SelfNs] =
      Clock::toNs(Seen[PreciseCycles] + Seen[SampledCycles], Now);
  Out[format::ProbeNs] =
      Clock::toNs(Seen[ScaledProbeCycles] / ReadCost::Scale, Now);
  Out[format::SampledNs] = Clock::toNs(Seen[SampledCycles], Now);
  Out[format::Ticks] = Seen[Ticks];
  Out[format::CpuNs] = since(Seen[WaitNs], Out[format::SelfNs]);
  Out[format::BlockingNs] = Seen[BlockingNs];
  return Out;
}

} // namespace dwell
