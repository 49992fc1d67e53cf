#include "cli/model/Recording.h"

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
  if (New.PhaseWallNs)
    Sum.PhaseWallNs = Sum.PhaseWallNs.value_or(0) + *New.PhaseWallNs;
}

void Track::moveSites(ArrayRef<uint32_t> Moved) {
  RowIndexes.clear();
  std::vector<uint32_t> MovedRows;
  for (Row Each : std::exchange(Rows, {})) {
    Each.Site = Moved[Each.Site];
    if (Each.Parent != NoIndex)
      Each.Parent = MovedRows[Each.Parent];
    MovedRows.push_back(add(Each));
  }
  const SampleSums Before = std::exchange(Samples, {});
  for (Sample Each : Before.all()) {
    Each.Context = MovedRows[Each.Context];
    if (Each.Callee != NoIndex)
      Each.Callee = MovedRows[Each.Callee];
    add(Each);
  }
}

void Recording::finish() {
  std::sort(Processes.begin(), Processes.end());
  BitVector Used(Sites.size());
  for (const auto &Entry : Tracks)
    for (const Row &Each : Entry.second.rows())
      Used.set(Each.Site);
  const std::vector<uint32_t> Moved = Sites.joinNamesakes(*Places, Used);
  if (!Moved.empty())
    for (auto &Entry : Tracks)
      Entry.second.moveSites(Moved);
}

void Recording::addColumns(ColumnSet Present) {
  Columns &= Present;
  ColumnsOfAnyDump |= Present;
  for (unsigned I = 0; I != format::NumRowColumns; ++I)
    if (ColumnsOfAnyDump[I] && !Columns[I])
      Warnings.insert(std::string("only some of the dumps have the column ") +
                      format::ColumnNames[I] +
                      ", so it is left out of their sum");
}

Track &Recording::addThread(const Thread &New) {
  Track &Sum = Tracks[{Threads == Grouping::All ? "" : New.Name,
                       Threads == Grouping::ByThread ? New.Tid : 0}];
  Sum.add(New);
  return Sum;
}

} // namespace dwell
