#include "cli/model/Recording.h"

#include "llvm/ADT/STLExtras.h"

#include <algorithm>
#include <utility>

using namespace llvm;

namespace dwell {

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
  for (Timeline &Each : Other.Timelines)
    Timelines.push_back(std::move(Each));
  for (auto &[Key, Each] : Other.Tracks)
    add(Key, std::move(Each));
}

void Section::add(const TrackKey &Key, Track Other) {
  Track &Sum = trackFor(Key.first, Key.second);
  if (Sum.threads().empty())
    Sum = std::move(Other);
  else
    Sum.add(Other);
}

bool Recording::lacksProbes() const {
  for (uint32_t I = 0; I != Sites.size(); ++I)
    if (Sites[I].Symbol != format::NoFunction)
      return false;
  return Sites.size() != 0;
}

std::vector<uint32_t> Recording::finish() {
  std::sort(Processes.begin(), Processes.end());
  BitVector Used(Sites.size());
  for (const auto &Entry : Tracks)
    for (const Row &Each : Entry.second.rows())
      Used.set(Each.Site);
  std::vector<uint32_t> Moved = Sites.joinNamesakes(*Places, Used);
  for (auto &Entry : Tracks)
    Entry.second.finish(Moved, Sites);
  return Moved;
}

void Recording::replaceSection(Section Other) {
  Section::operator=(std::move(Other));
  std::sort(Processes.begin(), Processes.end());
  warnOfColumns();
}

void Recording::addColumns(ColumnSet Present, ColumnSet Used) {
  Columns &= Present;
  HasWork |= Present[format::Work];
  Columns[format::Work] = HasWork;
  UsedColumns |= Used;
  warnOfColumns();
}

void Recording::warnOfColumns() {
  if (UsedColumns[format::Allocs] && !Columns[format::Allocs])
    Warnings.insert(
        "only some of the dumps have figures for the heap, so those "
        "are left out of their sum; name those dumps alone");
  for (unsigned I = 0; I != format::FirstHeapColumn; ++I)
    if (UsedColumns[I] && !Columns[I])
      Warnings.insert(std::string("only some of the dumps have the column ") +
                      format::ColumnNames[I] +
                      ", so it is left out of their sum");
}

} // namespace dwell
