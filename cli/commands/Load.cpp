#include "cli/commands/Load.h"

#include "cli/analysis/Warnings.h"
#include "cli/commands/Naming.h"
#include "cli/dump/Ancestors.h"
#include "cli/dump/DumpFinder.h"
#include "cli/dump/DumpHeader.h"
#include "cli/dump/DumpReader.h"
#include "cli/dump/RunSorter.h"
#include "cli/support/Failure.h"
#include "cli/support/OutputFile.h"

using namespace llvm;

namespace dwell {
namespace {

Expected<LoadedProfile> load(DumpList Dumps, const Choices &Chosen,
                             const Terminal *Progress) {
  const Ancestors Above =
      Chosen.NeedsUnused ? findAncestors(Dumps) : Ancestors();
  Expected<Recording> Sum = readDumps(Dumps, Grouping::All, Above.Dumps);
  if (!Sum)
    return Sum.takeError();
  if (!is_contained(metricsIn(Sum->Columns), Chosen.Ranking))
    return failure(
        (Dumps.size() == 1 ? Dumps.front().File : "at least one of the dumps") +
        " has no figures for --metric " + definitionOf(Chosen.Ranking).Name +
        ", since it comes from an older release of dwell; rebuild the program "
        "and run it again");
  if (Chosen.UsesSamples) {
    Expected<std::vector<std::string>> Warnings =
        namePlaces(*Sum->Places, Chosen.Binaries, Progress);
    if (!Warnings)
      return Warnings.takeError();
    Sum->Warnings.insert(Warnings->begin(), Warnings->end());
  }
  LoadedProfile P{summarise(*Sum, Chosen), {}, std::move(Dumps)};
  if (!Above.Orphans.empty()) {
    P.WhyUnusedAreMissing =
        describe(Above.Orphans.front()) +
        " is a forked child, and the first dump of its run was not found, so "
        "the unused functions that it inherited are missing; put that dump in "
        "the same folder, or name it too";
    P.Warnings.push_back(P.WhyUnusedAreMissing);
  }
  return P;
}

} // namespace

Expected<LoadedProfile> loadProfile(ArrayRef<std::string> Dumps,
                                    const Choices &Chosen,
                                    const Terminal *Progress) {
  Expected<FileList> Files = findDumps(Dumps);
  Expected<DumpList> Listed = Files ? listDumps(*Files) : Files.takeError();
  if (!Listed)
    return Listed.takeError();
  Expected<LoadedProfile> P = load(std::move(*Listed), Chosen, Progress);
  if (P)
    P->Inputs = std::move(*Files);
  return P;
}

Error checkSparesDumps(StringRef Path, const LoadedProfile &P) {
  if (!wouldReplace(Path))
    return Error::success();
  if (Error E = checkNotAnInput(Path, P.Inputs))
    return E;
  if (holdsDump(Path))
    return failure(Path + ": this is a dump, which the output would replace; "
                          "choose another name, or remove it first");
  return Error::success();
}

Expected<Runs> loadRuns(const std::string &Path, const Choices &Chosen) {
  Expected<FileList> Files = findDumps(Path);
  Expected<DumpList> Listed = Files ? listDumps(*Files) : Files.takeError();
  if (!Listed)
    return Listed.takeError();
  Runs Side;
  for (RunsOfProgram &Program : sortIntoRuns(std::move(*Listed))) {
    for (StoredRun &Run : Program) {
      Expected<LoadedProfile> P = load(std::move(Run.Dumps), Chosen, nullptr);
      if (!P)
        return P.takeError();
      if (Run.IsUneven)
        P->Warnings.push_back(
            P->Dumps.front().File +
            " merges more runs of some programs than of others, so their means "
            "are unknown; compare the dumps that it was made of");
      Side.add(*P, Run.Repeats);
    }
    Side.endProgram();
  }
  return Side;
}

} // namespace dwell
