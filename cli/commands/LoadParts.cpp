#include "cli/commands/LoadParts.h"

#include "cli/dump/DumpReader.h"
#include "cli/support/Units.h"

using namespace llvm;

namespace dwell {
namespace {

struct Group {
  std::string Id;
  std::string Title;
  DumpList Dumps;
};

std::vector<Group> groupByProcess(DumpList Dumps) {
  stable_sort(Dumps, [](const StoredDump &A, const StoredDump &B) {
    return std::tie(A.Processes, A.File) < std::tie(B.Processes, B.File);
  });
  std::vector<Group> Groups;
  StringMap<size_t> Indexes;
  for (const StoredDump &Dump : Dumps) {
    const std::vector<Process> &Processes = Dump.Processes;
    if (Processes.size() != 1) {
      Groups.push_back({Dump.File,
                        Dump.File + " (a merge of " +
                            countOf(Processes.size(), "process") +
                            "; name their own dumps to split it)",
                        {Dump}});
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
    Groups[It->second].Dumps.push_back(Dump);
  }
  return Groups;
}

/// Reads each process's dumps in turn. The last argument of \p Visit is true if
/// there is only one group.
Error forEachGroup(
    const LoadedProfile &Whole, Grouping Threads,
    function_ref<void(const Group &, const Recording &, bool)> Visit) {
  const std::vector<Group> Groups = groupByProcess(Whole.Dumps);
  for (const Group &G : Groups) {
    Expected<Recording> Sum = readDumps(G.Dumps, Threads);
    if (!Sum)
      return Sum.takeError();
    if (Whole.ShowsInside)
      Sum->Places->copyNames(*Whole.Places);
    Visit(G, *Sum, Groups.size() == 1);
  }
  return Error::success();
}

} // namespace

Error forEachProcess(const LoadedProfile &All, const Choices &Chosen,
                     PartVisitor Visit) {
  return forEachGroup(All, Grouping::All,
                      [&](const Group &G, const Recording &Sum, bool) {
                        Part Whole = processPart(Sum, Chosen);
                        Whole.Id = G.Id;
                        Whole.Title = G.Title;
                        Visit(Whole);
                      });
}

Error forEachThread(const LoadedProfile &All, const Choices &Chosen,
                    PartVisitor Visit) {
  return forEachGroup(All, Grouping::ByThread,
                      [&](const Group &G, const Recording &Sum, bool IsOnly) {
                        visitThreads(Sum, Chosen, IsOnly ? "" : G.Id, Visit);
                      });
}

} // namespace dwell
