#include "cli/dump/RunSorter.h"

#include "cli/model/RunMembers.h"

#include "llvm/ADT/IntEqClasses.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringMap.h"

#include <map>
#include <numeric>

using namespace llvm;

namespace dwell {
namespace {

using Processes = std::vector<const Process *>;
using Groups = std::vector<std::vector<size_t>>;

const Process *onlyWriterOf(const StoredDump &Dump) {
  return Dump.Processes.size() == 1 ? &Dump.Processes.front() : nullptr;
}

/// After dwell_reset, a dump has measured only the time since the one before.
bool covers(const Process &Later, const Process &Earlier) {
  return Later.WallNs >
         Later.WrittenNs - Earlier.WrittenNs + Earlier.WallNs / 2;
}

/// Returns the dumps that count, the newest first.
DumpList withoutCovered(DumpList Dumps) {
  const auto WrittenNs = [](const StoredDump &Each) {
    return onlyWriterOf(Each) ? onlyWriterOf(Each)->WrittenNs : 0;
  };
  stable_sort(Dumps, [&](const StoredDump &A, const StoredDump &B) {
    return WrittenNs(A) > WrittenNs(B);
  });
  std::map<decltype(Process().identity()), const Process *> Next;
  DumpList Kept;
  for (const StoredDump &Each : Dumps) {
    if (const Process *Writer = onlyWriterOf(Each);
        Writer && Writer->StartedNs != 0) {
      const Process *Later = std::exchange(Next[Writer->identity()], Writer);
      if (Later && covers(*Later, *Writer))
        continue;
    }
    Kept.push_back(Each);
  }
  return Kept;
}

/// A null process is a run by itself.
Groups runsOf(const Processes &All) {
  Processes Left = All;
  Groups Runs;
  for (size_t I = 0; I != All.size(); ++I)
    if (!All[I])
      Runs.push_back({I});
    else if (Left[I])
      Runs.push_back(takeRun(I, Left));
  return Runs;
}

/// The plain processes of such a run are its shells and tools. Which of them
/// leave a dump varies from run to run, so they are not compared.
bool hasProfiled(const Processes &Run) {
  return any_of(Run, [](const Process *Each) { return !Each->IsPlain; });
}

/// Groups the \p Runs that share a program, directly or through other runs.
Groups byProgram(ArrayRef<Processes> Runs) {
  IntEqClasses Classes(Runs.size());
  StringMap<unsigned> FirstRun;
  for (unsigned I = 0; I != Runs.size(); ++I) {
    if (Runs[I].empty())
      Classes.join(I, FirstRun.try_emplace("", I).first->second);
    const bool HasProfiled = hasProfiled(Runs[I]);
    for (const Process *Each : Runs[I])
      if (!HasProfiled || !Each->IsPlain)
        Classes.join(I, FirstRun.try_emplace(Each->Program, I).first->second);
  }
  Classes.compress();
  Groups Programs(Classes.getNumClasses());
  for (unsigned I = 0; I != Runs.size(); ++I)
    Programs[Classes[I]].push_back(I);
  return Programs;
}

Processes processesOf(const DumpList &Dumps) {
  Processes All;
  for (const StoredDump &Dump : Dumps)
    for (const Process &Each : Dump.Processes)
      All.push_back(&Each);
  return All;
}

void countRepeats(StoredRun &Merged) {
  const Processes All = processesOf(Merged.Dumps);
  std::vector<Processes> Runs;
  for (const std::vector<size_t> &Members : runsOf(All)) {
    Processes &Run = Runs.emplace_back();
    for (const size_t Index : Members)
      Run.push_back(All[Index]);
  }
  const Groups Programs = byProgram(Runs);
  Merged.Repeats = 0;
  for (const std::vector<size_t> &Each : Programs)
    Merged.Repeats = std::gcd(Merged.Repeats, Each.size());
  Merged.IsUneven = Merged.Repeats * Programs.size() != Runs.size();
}

} // namespace

std::vector<RunsOfProgram> sortIntoRuns(DumpList Dumps) {
  Dumps = withoutCovered(std::move(Dumps));
  Processes Writers(Dumps.size());
  transform(Dumps, Writers.begin(), onlyWriterOf);
  std::vector<StoredRun> Runs;
  for (const std::vector<size_t> &Members : runsOf(Writers)) {
    StoredRun &Run = Runs.emplace_back();
    for (const size_t Index : Members)
      Run.Dumps.push_back(std::move(Dumps[Index]));
    if (hasProfiled(processesOf(Run.Dumps)))
      erase_if(Run.Dumps, [](const StoredDump &Each) {
        return onlyWriterOf(Each) && onlyWriterOf(Each)->IsPlain;
      });
    if (Run.Dumps.front().Processes.size() > 1)
      countRepeats(Run);
  }

  std::vector<Processes> Members;
  Members.reserve(Runs.size());
  for (const StoredRun &Run : Runs)
    Members.push_back(processesOf(Run.Dumps));
  std::vector<RunsOfProgram> Programs;
  for (const std::vector<size_t> &Indexes : byProgram(Members)) {
    RunsOfProgram &Alike = Programs.emplace_back();
    for (const size_t Index : Indexes)
      Alike.push_back(std::move(Runs[Index]));
  }
  return Programs;
}

} // namespace dwell
