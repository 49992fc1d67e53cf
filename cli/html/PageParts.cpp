#include "cli/html/PageParts.h"

#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace dwell {
namespace {

using Resolution = PageParts::Resolution;

struct Coarseness {
  Resolution Processes, Threads;
  Grouping Tracks;
};

constexpr Coarseness Levels[] = {
    {Resolution::Id, Resolution::Id, Grouping::ByThread},
    {Resolution::Id, Resolution::Name, Grouping::ByName},
    {Resolution::Name, Resolution::Name, Grouping::ByName},
    {Resolution::Name, Resolution::None, Grouping::All},
    {Resolution::None, Resolution::None, Grouping::All}};

size_t sizeOf(const CallLog &Log) {
  // A call without its times takes about as much of a page as this many rows.
  constexpr size_t Overhead = 8;
  size_t Size = 0;
  for (const CallHistory &History : make_second_range(Log.Histories)) {
    for (const KeptCall &Each : History.Slow)
      Size += Overhead + Each.Parts.size();
    for (const CallSum &Each : make_second_range(History.Typical))
      Size += Overhead + Each.Parts.size();
  }
  return Size;
}

size_t sizeOf(const PhaseShares &Shares) {
  size_t Size = Shares.Rows.size();
  for (const SampleSums &Each : make_second_range(Shares.Samples))
    Size += Each.all().size();
  for (const LineWorkSums &Each : make_second_range(Shares.WorkByLine))
    Size += Each.all().size();
  return Size;
}

size_t sizeOf(const Section &Group) {
  // An empty part, and a phase with its cell, take about as much of a page as
  // this many rows.
  constexpr size_t Overhead = 16, PhaseOverhead = 8;
  size_t Size = 0;
  for (const Track &T : make_second_range(Group.Tracks))
    Size += Overhead + T.rows().size() + T.samples().size() +
            T.WorkByLine.all().size() + PhaseOverhead * T.phases().size() +
            T.subjects().size() + T.counters().size() + sizeOf(T.Shares) +
            sizeOf(T.Calls);
  return Size;
}

} // namespace

Resolution PageParts::ofProcesses() const { return Levels[Level].Processes; }

Resolution PageParts::ofThreads() const { return Levels[Level].Threads; }

void PageParts::place(Section Own) {
  size_t Index = Groups.size();
  if (ofProcesses() != Resolution::Id) {
    std::pair<std::string, std::string> Key;
    if (ofProcesses() == Resolution::Name && !Own.Processes.empty())
      Key = {Own.Processes.front().Program, kindOf(Own.Processes.front())};
    Index = Indexes.try_emplace(std::move(Key), Index).first->second;
  }
  if (Index == Groups.size())
    Groups.emplace_back(Levels[Level].Tracks);
  Size -= sizeOf(Groups[Index]);
  Groups[Index].add(std::move(Own));
  Size += sizeOf(Groups[Index]);
}

void PageParts::add(Section Own) {
  place(std::move(Own));
  while (Size > Budget && Level + 1 != std::size(Levels)) {
    ++Level;
    Size = 0;
    Indexes.clear();
    for (Section &Each : std::exchange(Groups, {}))
      place(std::move(Each));
  }
}

Track PageParts::sum() const {
  Track Sum;
  for (const Section &Group : Groups)
    for (const Track &T : make_second_range(Group.Tracks))
      Sum.add(T);
  return Sum;
}

} // namespace dwell
