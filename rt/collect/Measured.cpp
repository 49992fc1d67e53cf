#include "rt/collect/Measured.h"

#include "rt/threads/Stretches.h"

namespace dwell {
namespace {

/// A live value plus its adjustment can be negative for a moment, after a probe
/// has claimed a stretch of time and before it has added that to the row.
uint64_t atLeastZero(uint64_t Value) {
  return static_cast<int64_t>(Value) < 0 ? 0 : Value;
}

uint64_t liveCounter(const Tally &Each, uint32_t Index) {
  return __atomic_load_n(&Each.Shared.counters()[Index], __ATOMIC_RELAXED);
}

/// Sets \p Out to the counts of the stretch's row, with the stretch added.
/// There is no row for a thread that keeps ending stretches, whose open one is
/// next to nothing.
OpenStretch openStretchOf(Thread &Source, Counts &Out) {
  for (int Try = 0; Try < 4; ++Try) {
    const ThreadClock::Stamp Seen = Source.Time.stamp();
    const Window *Current = Source.Place.resolve(
        Seen.mode() == ThreadClock::Idle ? WhileRecalled : WhileParked);
    Row &Root = Source.Measured.Tree.root();
    Row &Open =
        rowFor(Source, Seen.mode(),
               Source.Windows.owns(*Current) ? *Current->Context.load() : Root);
    // Ended threads are at the root, whose time is taken from the kernel.
    if (!functionOf(Open) && Seen.mode() == ThreadClock::Precise)
      break;
    Out = Open.counts();
    const WaitMeter::Reading Read = WaitMeter::Reading::of(Source.Life.Id);
    const uint64_t Now = Clock::now(), Cycles = since(Seen.time(), Now);
    const uint64_t Ns = Clock::toNs(Cycles, Now),
                   WaitedNs = Source.Waits.pendingNs(Read, Ns);
    Out[SelfCycles] += Cycles;
    Out[WaitNs] += WaitedNs;
    if (Source.Time.stamp().Bits == Seen.Bits)
      return {&Open, Ns, WaitedNs, Read.CpuNs};
  }
  return {};
}

} // namespace

void RowReader::readFacts(const Moment &Now, ThreadFacts &Out) const {
  const Lifetime &Life = Live->Life;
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
  Out.PhaseWallNs = Source.PhaseTree.hasBegunAny() ? Out.WallNs : 0;
  Out.Used = used();
  // It has run before its first probe, and perhaps after its end.
  Out.WallNs = max(Out.WallNs, Out.Used.CpuNs);
}

Usage RowReader::liveUsage() const {
  const Lifetime &Life = Live->Life;
  if (const Usage Now = !Life.isRunning() ? Usage()
                        : Open.CpuClockNs ? usageOf(Life.Id, Open.CpuClockNs)
                                          : usageOf(Life.Id);
      Now.CpuNs)
    return Life.usedBy(Now);
  // The kernel may have forgotten the thread, which can run probes after its
  // end was noted, or without that. Its stretches say what it has used since.
  const uint64_t LaterNs =
      Open.Ns + Clock::toNs(since(Life.Last.Cycles, Live->Time.stamp().time()),
                            Clock::now());
  Usage Used = Life.usedBy(Life.Last.Used);
  Used.CpuNs += since(
      Open.WaitNs + since(Life.Last.LeadNs, Live->Waits.leadNs()), LaterNs);
  return Used;
}

Usage RowReader::used() const {
  const Usage Seen = TheStopwatch.isPaused() ? Usage() : liveUsage();
  return {atLeastZero(Seen.CpuNs + Live->Adjusted.Used.CpuNs),
          atLeastZero(Seen.NoCoreNs + Live->Adjusted.Used.NoCoreNs)};
}

RowReader::RowReader(Figures &Source, Thread *Live)
    : Source(Source), Tree(Source.Tree), Live(Live),
      Open(Live ? openStretchOf(*Live, OpenCounts) : OpenStretch()),
      NumRows(Tree.rows().size()) {}

Counts RowReader::live(const Row &Each) const {
  return &Each == Open.Context ? OpenCounts : Each.counts();
}

Counts *RowReader::adjustmentOf(const Row &Each, bool IsMade) const {
  Adjustments &All = Live->Adjusted;
  if (!Each.Parent)
    return &All.Tops[&Each - &Tree.top(0)];
  return IsMade ? All.Rows.reach(Each.Index) : All.Rows.at(Each.Index);
}

Counts RowReader::measured(const Row &Each) const {
  if (!Live)
    return Each.counts();
  Counts Sum = TheStopwatch.isPaused() ? Counts{} : live(Each);
  if (const Counts *Adjustment = adjustmentOf(Each, /*IsMade=*/false))
    for (unsigned I = 0; I < NumColumns; ++I)
      Sum[I] = atLeastZero(Sum[I] + (*Adjustment)[I]);
  return Sum;
}

uint64_t RowReader::measured(const Tally &Each, uint32_t Index) const {
  if (!Live)
    return liveCounter(Each, Index);
  const uint64_t *Adjustment =
      Live->Adjusted.Counters.at(Each.FirstCounter + Index);
  return (TheStopwatch.isPaused() ? 0 : liveCounter(Each, Index)) +
         (Adjustment ? *Adjustment : 0);
}

bool RowReader::hasCounted(const Tally &Each) const {
  for (uint32_t I = 0; I != Each.Map->NumCounters; ++I)
    if (measured(Each, I))
      return true;
  return false;
}

/// Rows with nothing in or below them are left out: recursive calls, which
/// count in an ancestor, and what is left from before a reset or fork.
void RowReader::markRowsToVisit() {
  for (uint32_t I = 0; I < NumRows; ++I)
    Tree.rows().at(I)->VisitIndex = Skipped;
  Source.Samples.forEach(Epoch, [this](const SampleTable::Entry &Each) {
    Row *Named[] = {Each.Context.load(), Each.Callee};
    for (Row *One : Named)
      if (One && One->Index < NumRows)
        One->VisitIndex = Wanted;
  });
  for (const Tally *Each = Source.Work.newest(); Each; Each = Each->Next)
    if (Each->Context->Index < NumRows && hasCounted(*Each))
      Each->Context->VisitIndex = Wanted;
  for (uint32_t I = NumRows; I--;) {
    Row &Each = *Tree.rows().at(I);
    if (!Each.Callee.load())
      continue;
    // Only slow calls have time at an await.
    if (Each.VisitIndex == Skipped &&
        Each.Callee.load()->Kind != SiteKind::Await) {
      const Counts Seen = measured(Each);
      const RowLooks *Looks = Each.Looks.load();
      if (!Seen[Calls] && !Seen[SelfCycles] && (!Looks || Looks->isEmpty()) &&
          !Seen[BlockingNs] && !heapFiguresOf(Each).Allocs)
        continue;
    }
    Each.VisitIndex = parentOf(Each).VisitIndex = Wanted;
  }
}

void RowReader::adjust(int Sign) {
  auto Adjust = [&](const Row &Each) {
    Counts *Adjustment = adjustmentOf(Each, /*IsMade=*/true);
    if (!Adjustment)
      return TheWarnings.addOnce(Warning::OutOfMemory);
    const Counts Seen = live(Each);
    for (unsigned Column = 0; Column < NumColumns; ++Column)
      (*Adjustment)[Column] += Sign * Seen[Column];
  };
  for (unsigned I = 0; I < CallTree::NumTops; ++I)
    Adjust(Tree.top(I));
  forEachPublished(Adjust);
  for (const Tally *Each = Source.Work.newest(); Each; Each = Each->Next)
    for (uint32_t I = 0; I != Each->Map->NumCounters; ++I)
      if (uint64_t *Adjustment =
              Live->Adjusted.Counters.reach(Each->FirstCounter + I))
        *Adjustment += Sign * liveCounter(*Each, I);
      else
        TheWarnings.addOnce(Warning::OutOfMemory);
  const Usage Seen = liveUsage();
  Live->Adjusted.Used.CpuNs += Sign * Seen.CpuNs;
  Live->Adjusted.Used.NoCoreNs += Sign * Seen.NoCoreNs;
}

} // namespace dwell
