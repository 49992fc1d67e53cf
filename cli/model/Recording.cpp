#include "cli/model/Recording.h"

#include "llvm/ADT/STLExtras.h"

#include <algorithm>
#include <utility>

using namespace llvm;

namespace dwell {

uint32_t Track::add(const Row &New) {
  const auto [It, IsNew] =
      RowIndexes.try_emplace({New.Parent, New.Site}, Rows.size());
  if (IsNew)
    Rows.push_back(New);
  else
    Rows[It->second].Values += New.Values;
  return It->second;
}

uint32_t Track::add(const PhaseRow &New) {
  const auto [It, IsNew] =
      PhaseIndexes.try_emplace({New.Parent, New.Name}, Phases.size());
  if (IsNew) {
    PhaseRow &Empty = Phases.emplace_back();
    Empty.Parent = New.Parent;
    Empty.Name = New.Name;
  }
  PhaseRow &Sum = Phases[It->second];
  if (New.Calls != 0) {
    Sum.MinNs = Sum.Calls == 0 ? New.MinNs : std::min(Sum.MinNs, New.MinNs);
    Sum.MaxNs = std::max(Sum.MaxNs, New.MaxNs);
  }
  Sum.Calls += New.Calls;
  Sum.InclusiveNs += New.InclusiveNs;
  for (const auto &[Bucket, Count] : New.Histogram)
    Sum.Histogram[Bucket] += Count;
  return It->second;
}

void Track::add(const Subject &New) {
  Subject &Sum = Subjects[New.Name];
  Sum.Name = New.Name;
  Sum.Calls += New.Calls;
  Sum.InclusiveNs += New.InclusiveNs;
}

void Track::add(const Counter &New) {
  Counter &Sum = Counters[New.Name];
  Sum.Name = New.Name;
  // Counters wrap, as they do in the program.
  Sum.Value = static_cast<int64_t>(static_cast<uint64_t>(Sum.Value) +
                                   static_cast<uint64_t>(New.Value));
}

void Track::add(const Thread &New) {
  Thread &Sum = Threads[New.Name];
  Sum.Name = New.Name;
  Sum.Count += New.Count;
  Sum.WallNs += New.WallNs;
  Sum.CpuNs += New.CpuNs;
  Sum.WaitedNs += New.WaitedNs;
  Sum.CpuShare = std::min(Sum.CpuShare, New.CpuShare);
  if (New.PhaseWallNs)
    Sum.PhaseWallNs = Sum.PhaseWallNs.value_or(0) + *New.PhaseWallNs;
}

void Track::addRowsAndSamples(ArrayRef<Row> NewRows,
                              ArrayRef<Sample> NewSamples,
                              ArrayRef<uint32_t> MovedSites) {
  std::vector<uint32_t> MovedRows;
  MovedRows.reserve(NewRows.size());
  for (Row Each : NewRows) {
    if (!MovedSites.empty())
      Each.Site = MovedSites[Each.Site];
    if (Each.Parent != NoIndex)
      Each.Parent = MovedRows[Each.Parent];
    MovedRows.push_back(add(Each));
  }
  for (Sample Each : NewSamples) {
    Each.Context = MovedRows[Each.Context];
    if (Each.Callee != NoIndex)
      Each.Callee = MovedRows[Each.Callee];
    add(Each);
  }
}

void Track::add(const Track &Other) {
  addRowsAndSamples(Other.Rows, Other.samples(), {});
  std::vector<uint32_t> MovedPhases;
  for (PhaseRow Each : Other.Phases) {
    if (Each.Parent != NoIndex)
      Each.Parent = MovedPhases[Each.Parent];
    MovedPhases.push_back(add(Each));
  }
  for (const auto &Entry : Other.Subjects)
    add(Entry.second);
  for (const auto &Entry : Other.Counters)
    add(Entry.second);
  for (const auto &Entry : Other.Threads)
    add(Entry.second);
}

uint32_t Track::findRow(uint32_t Parent, uint32_t Site) const {
  const auto It = RowIndexes.find({Parent, Site});
  return It == RowIndexes.end() ? NoIndex : It->second;
}

uint32_t Track::findPhase(uint32_t Parent, const std::string &Name) const {
  const auto It = PhaseIndexes.find({Parent, Name});
  return It == PhaseIndexes.end() ? NoIndex : It->second;
}

void Track::moveSites(ArrayRef<uint32_t> Moved) {
  if (Moved.empty())
    return;
  RowIndexes.clear();
  addRowsAndSamples(std::exchange(Rows, {}), std::exchange(Samples, {}).all(),
                    Moved);
}

Track &Section::trackFor(const std::string &Name, uint64_t Tid) {
  return Tracks[{Threads == Grouping::All ? "" : Name,
                 Threads == Grouping::ByThread ? Tid : 0}];
}

Track &Section::addThread(const Thread &New) {
  Track &Sum = trackFor(New.Name, New.Tid);
  Sum.add(New);
  return Sum;
}

void Section::add(Section Other) {
  append_range(Processes, Other.Processes);
  Warnings.merge(Other.Warnings);
  for (auto &[Key, Each] : Other.Tracks) {
    Track &Sum = trackFor(Key.first, Key.second);
    if (Sum.threads().empty())
      Sum = std::move(Each);
    else
      Sum.add(Each);
  }
}

void Section::markSampledPlaces(BitVector &Places) const {
  for (const Track &T : make_second_range(Tracks))
    for (const Sample &Each : T.samples())
      Places.set(Each.Place);
}

std::vector<uint32_t> Recording::finish() {
  std::sort(Processes.begin(), Processes.end());
  BitVector Used(Sites.size());
  for (const auto &Entry : Tracks)
    for (const Row &Each : Entry.second.rows())
      Used.set(Each.Site);
  std::vector<uint32_t> Moved = Sites.joinNamesakes(*Places, Used);
  for (auto &Entry : Tracks)
    Entry.second.moveSites(Moved);
  return Moved;
}

void Recording::replaceSection(Section Other) {
  Section::operator=(std::move(Other));
  std::sort(Processes.begin(), Processes.end());
  warnOfColumns();
}

void Recording::addColumns(ColumnSet Present) {
  Columns &= Present;
  ColumnsOfAnyDump |= Present;
  warnOfColumns();
}

void Recording::warnOfColumns() {
  for (unsigned I = 0; I != format::NumRowColumns; ++I)
    if (ColumnsOfAnyDump[I] && !Columns[I])
      Warnings.insert(std::string("only some of the dumps have the column ") +
                      format::ColumnNames[I] +
                      ", so it is left out of their sum");
}

} // namespace dwell
