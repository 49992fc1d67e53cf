#include "cli/analysis/Parts.h"

#include "cli/analysis/Summarise.h"
#include "cli/reader/DumpFinder.h"
#include "cli/reader/DumpReader.h"
#include "cli/support/Failure.h"
#include "cli/support/Units.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;

namespace dwell {
namespace {

struct Group {
  std::string Id;
  std::string Title;
  FileList Files;
};

Expected<std::vector<Group>> groupByProcess(ArrayRef<std::string> Files) {
  std::vector<std::pair<std::vector<Process>, std::string>> Writers;
  for (const std::string &File : Files) {
    if (sys::fs::exists(File) && !sys::fs::is_regular_file(File))
      return failure(File + ": --by reads a dump twice, so it needs a file");
    Expected<std::vector<Process>> Processes = readProcesses(File);
    if (!Processes)
      return Processes.takeError();
    Writers.emplace_back(std::move(*Processes), File);
  }
  std::sort(Writers.begin(), Writers.end());

  std::vector<Group> Groups;
  StringMap<size_t> Indexes;
  for (const auto &[Processes, File] : Writers) {
    if (Processes.size() != 1) {
      Groups.push_back({File,
                        File + " (a merge of " +
                            countOf(Processes.size(), "process") +
                            "; name their own dumps to split it)",
                        {File}});
      continue;
    }
    const Process &P = Processes.front();
    const std::string Id = P.Rank ? "rank " + std::to_string(*P.Rank)
                                  : "pid " + std::to_string(P.Pid);
    const std::string Key =
        P.Rank ? Id : Id + " " + std::to_string(P.Birth) + " " + P.Host;
    const auto [It, IsNew] = Indexes.try_emplace(Key, Groups.size());
    if (IsNew)
      Groups.push_back({Id, P.Program + " (" + Id + ")", {}});
    Groups[It->second].Files.push_back(File);
  }
  return Groups;
}

Part partOf(const Recording &Sum, const Track &T, Times Kind) {
  Part Result;
  Result.Own = summariseTrack(Sum.Sites, T, Kind);
  for (const Thread &Each : Result.Own.Threads)
    Result.CpuNs += Each.CpuNs;
  return Result;
}

uint64_t rawTimeOf(const Track &T) {
  uint64_t Ns = 0;
  for (const Row &R : T.rows())
    Ns += R.Self.RawNs;
  return Ns;
}

} // namespace

Error forEachProcess(ArrayRef<std::string> Files, Times Kind,
                     PartVisitor Visit) {
  Expected<std::vector<Group>> Groups = groupByProcess(Files);
  if (!Groups)
    return Groups.takeError();
  for (const Group &G : *Groups) {
    Expected<Recording> Sum = readDumps(G.Files);
    if (!Sum)
      return Sum.takeError();
    Part Whole = partOf(*Sum, Sum->Tracks[{}], Kind);
    Whole.Id = G.Id;
    Whole.Title = G.Title;
    Whole.Own.Processes = Sum->Processes;
    for (const Process &Each : Sum->Processes)
      Whole.WallNs += Each.WallNs;
    Visit(Whole);
  }
  return Error::success();
}

Error forEachThread(ArrayRef<std::string> Files, Times Kind,
                    PartVisitor Visit) {
  Expected<std::vector<Group>> Groups = groupByProcess(Files);
  if (!Groups)
    return Groups.takeError();
  for (const Group &G : *Groups) {
    Expected<Recording> Sum = readDumps(G.Files, Grouping::ByThread);
    if (!Sum)
      return Sum.takeError();
    std::multimap<uint64_t, std::pair<uint64_t, const Track *>, std::greater<>>
        Busiest;
    for (const auto &[Key, T] : Sum->Tracks)
      Busiest.insert({rawTimeOf(T), {Key.second, &T}});

    for (const auto &[Tid, T] : make_second_range(Busiest)) {
      Part One = partOf(*Sum, *T, Kind);
      const Thread &Info = One.Own.Threads.front();
      One.Id = Tid != 0 ? "tid " + std::to_string(Tid)
                        : countOf(Info.Count, "thread");
      One.Title = Info.Name + " (" + One.Id +
                  (Groups->size() > 1 ? " of " + G.Id : "") + ")";
      One.WallNs = Info.WallNs;
      Visit(One);
    }
  }
  return Error::success();
}

} // namespace dwell
