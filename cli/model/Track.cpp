#include "cli/model/Track.h"

#include "cli/model/Locks.h"
#include "rt/abi/Allocators.h"

#include "llvm/ADT/STLExtras.h"

#include <algorithm>
#include <utility>

using namespace llvm;

namespace dwell {

uint32_t Track::add(const PhaseRow &New) {
  const auto [It, IsNew] =
      PhaseIndexes.try_emplace({New.Parent, New.Name}, Phases.size());
  if (IsNew) {
    PhaseRow &Empty = Phases.emplace_back();
    Empty.Parent = New.Parent;
    Empty.Name = New.Name;
  }
  PhaseRow &Sum = Phases[It->second];
  Sum.add(New);
  Sum.InclusiveNs += New.InclusiveNs;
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
  Sum.NoCoreNs += New.NoCoreNs;
  Sum.CpuShare = std::min(Sum.CpuShare, New.CpuShare);
  if (New.OverheadNs)
    Sum.OverheadNs = Sum.OverheadNs.value_or(0) + *New.OverheadNs;
  if (New.PhaseWallNs)
    Sum.PhaseWallNs = Sum.PhaseWallNs.value_or(0) + *New.PhaseWallNs;
}

void Track::addRows(const Track &Other, ArrayRef<uint32_t> MovedSites) {
  std::vector<uint32_t> MovedRows;
  MovedRows.reserve(Other.Rows.size());
  for (Row Each : Other.Rows) {
    if (!MovedSites.empty())
      Each.Site = MovedSites[Each.Site];
    if (Each.Parent != NoIndex)
      Each.Parent = MovedRows[Each.Parent];
    MovedRows.push_back(add(Each));
  }
  for (const Sample &Each : Other.samples())
    add(withRowsMoved(Each, MovedRows));
  WorkByLine.add(Other.WorkByLine.all(), MovedRows);
  Shares.add(Other.Shares, MovedRows);
  Calls.add(Other.Calls, MovedRows, MovedSites);
}

void Track::add(const Track &Other) {
  addRows(Other, {});
  for (const CallKey &Key : make_first_range(Other.Calls.Histories))
    Calls.Histories[Key].bound();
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

std::vector<uint32_t> Track::findRows(const Track &Other) const {
  std::vector<uint32_t> Found;
  Found.reserve(Other.Rows.size());
  for (const Row &Each : Other.Rows) {
    const uint32_t Parent =
        Each.Parent == NoIndex ? NoIndex : Found[Each.Parent];
    const bool LacksParent = Parent == NoIndex && Each.Parent != NoIndex;
    Found.push_back(LacksParent ? NoIndex : findRow(Parent, Each.Site));
  }
  return Found;
}

uint32_t Track::findPhase(uint32_t Parent, const std::string &Name) const {
  const auto It = PhaseIndexes.find({Parent, Name});
  return It == PhaseIndexes.end() ? NoIndex : It->second;
}

std::vector<uint32_t> Track::findPhases(const PhasePaths &Paths) const {
  std::vector<uint32_t> Found;
  for (const PhasePath &Each : Paths.all()) {
    const uint32_t Parent =
        Each.Parent == NoIndex ? NoIndex : Found[Each.Parent];
    const bool LacksParent = Parent == NoIndex && Each.Parent != NoIndex;
    Found.push_back(LacksParent ? NoIndex : findPhase(Parent, Each.Name));
  }
  return Found;
}

void Track::moveSites(ArrayRef<uint32_t> Moved) {
  Track Old;
  std::swap(Old.Rows, Rows);
  std::swap(Old.Samples, Samples);
  std::swap(Old.WorkByLine, WorkByLine);
  std::swap(Old.Shares, Shares);
  std::swap(Old.Calls, Calls);
  RowIndexes = {};
  addRows(Old, Moved);
}

void Track::moveToCallers(ArrayRef<format::RowColumn> Columns,
                          function_ref<bool(uint32_t)> IsWrapper) {
  // The library's longest chain, that of std::scoped_lock, is a third of this.
  constexpr unsigned MostWrappers = 24;
  const auto HasAny = [&](const ColumnValues &Values) {
    return any_of(Columns, [&](format::RowColumn C) { return Values[C] != 0; });
  };
  const auto Move = [&](ColumnValues &From, ColumnValues &To) {
    for (const format::RowColumn C : Columns)
      To[C] += std::exchange(From[C], 0);
  };
  for (uint32_t Index = 0; Index != Rows.size(); ++Index) {
    if (!HasAny(Rows[Index].Values))
      continue;
    uint32_t Caller = Index;
    for (unsigned Steps = 0;
         Steps != MostWrappers && Rows[Caller].Parent != NoIndex &&
         IsWrapper(Rows[Caller].Site);
         ++Steps)
      Caller = Rows[Caller].Parent;
    if (Caller == Index || IsWrapper(Rows[Caller].Site))
      continue;
    Move(Rows[Index].Values, Rows[Caller].Values);
    for (auto It = Shares.Rows.lower_bound({Index, 0});
         It != Shares.Rows.end() && It->first.first == Index; ++It)
      if (HasAny(It->second))
        Move(It->second, Shares.Rows[{Caller, It->first.second}]);
  }
}

void Track::finish(ArrayRef<uint32_t> Moved, const SiteTable &Sites) {
  if (!Moved.empty())
    moveSites(Moved);
  moveToCallers({format::BlockingNs}, [&](uint32_t Index) {
    return isLockWrapper(Sites[Index].Symbol);
  });
  moveToCallers({format::Allocs, format::AllocBytes, format::FreedBytes,
                 format::PeakBytes},
                [&](uint32_t Index) {
                  return Sites[Index].Kind == SiteKind::External &&
                         !Sites[Index].IsDynamic &&
                         abi::isAllocator(Sites[Index].Symbol);
                });
}

} // namespace dwell
