#include "cli/analysis/PhaseChoice.h"

#include "cli/analysis/Match.h"
#include "cli/model/RowsOfCalls.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace dwell {

PhaseChoice::PhaseChoice(const PhasePaths &Paths, ArrayRef<std::string> Globs)
    : Globs(Globs) {
  if (!Globs.empty())
    for (const PhasePath &Each : Paths.all())
      Chosen.push_back(has(Each.Parent) || matches(Each.Name));
}

bool PhaseChoice::matches(const std::string &Name) const {
  return any_of(
      Globs, [&](const std::string &Glob) { return nameMatches(Glob, Name); });
}

std::vector<uint32_t> PhaseChoice::addRows(const Track &Whole,
                                           Track &Part) const {
  std::vector<Row> Rows = Whole.rows().vec();
  for (Row &Each : Rows)
    Each.Values = {};
  std::vector<bool> Kept(Rows.size());
  const BitVector InCalls = rowsOfCalls(Whole.Calls, Rows.size());
  for (const auto &[Key, Values] : Whole.Shares.Rows)
    if (has(Key.second) && (!Values.isZero() || InCalls[Key.first])) {
      Rows[Key.first].Values += Values;
      Kept[Key.first] = true;
    }
  std::vector<Sample> Samples;
  for (const auto &[Path, Sums] : Whole.Shares.Samples)
    if (has(Path))
      append_range(Samples, Sums.all());
  for (const Sample &Each : Samples)
    for (const uint32_t Index : {Each.Context, Each.Callee})
      if (Index != NoIndex)
        Kept[Index] = true;

  std::vector<uint32_t> Moved = addWithAncestors(
      Rows, std::move(Kept), [&](size_t I) { return Rows[I]; }, Part);
  for (const Sample &Each : Samples)
    Part.add(withRowsMoved(Each, Moved));
  for (const auto &[Key, Values] : Whole.Shares.Rows)
    if (has(Key.second) && Moved[Key.first] != NoIndex)
      Part.Shares.Rows[{Moved[Key.first], Key.second}] = Values;
  for (const auto &[Path, Sums] : Whole.Shares.Samples)
    if (has(Path))
      for (const Sample &Each : Sums.all())
        Part.Shares.add(withRowsMoved(Each, Moved), Path);
  for (const auto &[Path, Sums] : Whole.Shares.WorkByLine)
    if (has(Path)) {
      Part.WorkByLine.add(Sums.all(), Moved);
      Part.Shares.WorkByLine[Path].add(Sums.all(), Moved);
    }
  return Moved;
}

uint64_t PhaseChoice::addPhases(const Track &Whole, Track &Part) const {
  std::vector<PhaseRow> Phases = Whole.phases();
  std::vector<bool> Kept;
  for (PhaseRow &Each : Phases) {
    Kept.push_back((Each.Parent != NoIndex && Kept[Each.Parent]) ||
                   matches(Each.Name));
    if (Kept.back())
      continue;
    static_cast<Spread &>(Each) = Spread();
    Each.InclusiveNs = 0;
  }
  uint64_t TotalNs = 0;
  for (const PhaseRow &Each : reverse(Phases))
    if (Each.Parent == NoIndex)
      TotalNs += Each.InclusiveNs;
    else if (!Kept[Each.Parent])
      Phases[Each.Parent].InclusiveNs += Each.InclusiveNs;
  addWithAncestors(
      Phases, std::move(Kept), [&](size_t I) { return Phases[I]; }, Part);
  return TotalNs;
}

void PhaseChoice::addCalls(const Track &Whole, ArrayRef<uint32_t> MovedRows,
                           Track &Part) const {
  DenseSet<uint32_t> Called;
  for (const Row &Each : Part.rows())
    if (Each.Values[format::Calls] != 0)
      Called.insert(Each.Site);
  Part.Calls.add(Whole.Calls, MovedRows);
  auto &Histories = Part.Calls.Histories;
  for (auto It = Histories.begin(); It != Histories.end();) {
    auto &[Key, History] = *It;
    if (!Key.IsPhase)
      erase_if(History.Slow,
               [&](const KeptCall &Each) { return !has(Each.Within); });
    const bool IsKept =
        Key.IsPhase ? has(Key.Index)
                    : Called.contains(Key.Index) || !History.Slow.empty();
    It = IsKept ? std::next(It) : Histories.erase(It);
  }
}

Track PhaseChoice::narrow(const Track &Whole) const {
  Track Part;
  const std::vector<uint32_t> MovedRows = addRows(Whole, Part);
  Thread Info = Whole.threads().begin()->second;
  Info.PhaseWallNs = addPhases(Whole, Part);
  if (Part.rows().empty() && Part.phases().empty())
    return {};
  Part.add(Info);
  addCalls(Whole, MovedRows, Part);
  for (const Subject &Each : make_second_range(Whole.subjects()))
    Part.add(Each);
  for (const Counter &Each : make_second_range(Whole.counters()))
    Part.add(Each);
  return Part;
}

void PhaseChoice::narrow(Timeline &Line) const {
  using Moment = std::pair<uint32_t, int64_t>;
  // Each chosen phase is its thread and start, and the latest end so far.
  std::vector<std::pair<Moment, int64_t>> Calls;
  for (const Event &Each : Line.Events)
    if (Each.Kind == EventKind::Phase && has(Each.What))
      Calls.push_back({{Each.Tid, Each.StartNs}, Each.endNs()});
  std::sort(Calls.begin(), Calls.end());
  for (size_t I = 1; I < Calls.size(); ++I)
    if (Calls[I].first.first == Calls[I - 1].first.first)
      Calls[I].second = std::max(Calls[I].second, Calls[I - 1].second);

  erase_if(Line.Events, [&](const Event &Each) {
    if (Each.Kind == EventKind::Count || Each.Kind == EventKind::ThreadEnd)
      return false;
    if (Each.Kind == EventKind::Phase)
      return !has(Each.What);
    const auto After = partition_point(Calls, [&](const auto &Call) {
      return Call.first <= Moment{Each.Tid, Each.StartNs};
    });
    return After == Calls.begin() || After[-1].first.first != Each.Tid ||
           After[-1].second <= Each.StartNs;
  });
}

} // namespace dwell
