#include "cli/analysis/Activity.h"
#include "cli/analysis/ChoiceNotes.h"
#include "cli/commands/Combine.h"
#include "cli/commands/Commands.h"
#include "cli/commands/Naming.h"
#include "cli/commands/ProfiledRun.h"
#include "cli/commands/RunReport.h"
#include "cli/dump/DumpFinder.h"
#include "cli/dump/PlaceWriter.h"
#include "cli/support/Failure.h"
#include "cli/support/OutputFile.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

#include <cstdlib>
#include <set>
#include <unistd.h>

using namespace llvm;

namespace dwell {
namespace {

/// Returns the value for DWELL_OUT. It is absolute, so that a child that starts
/// in another folder writes to the same place.
std::string dumpPattern(const Arguments &Args, StringRef Folder) {
  std::string Given = Args.text("output", StringRef(std::getenv("DWELL_OUT")));
  if (!Given.empty() && Given.back() != '/' && sys::fs::is_directory(Given))
    Given += '/';
  return absolutePattern(std::move(Given), Folder);
}

CombineOptions namingOf(const Arguments &Args, const KeptFiles &Kept) {
  CombineOptions Options{Args.texts("binaries"), Kept};
  Options.SourceOwner = geteuid();
  return Options;
}

/// A process that is still running would write its dump again, and must find
/// the file that it left.
Error storeNamesIfFinal(const std::string &File, const PlaceTable &Named) {
  if (!Named.hasNames())
    return Error::success();
  Expected<std::vector<Process>> Writers = readProcesses(File);
  if (!Writers)
    return Writers.takeError();
  // A merged dump has its names already.
  return Writers->size() > 1 || any_of(*Writers, isRunning)
             ? Error::success()
             : storeNames(File, Named);
}

/// Replaces the dumps of the processes that have ended with one, under the name
/// of the process that started first, unless that is plain and another is not.
/// \p Files is changed to match.
Error mergeEnded(FileList &Files, const Arguments &Args, const KeptFiles &Kept,
                 const Terminal &T) {
  DumpsToRead Ended;
  if (Error E = listDumps(Files, [](StringRef) {
                  return true;
                }).moveInto(Ended.Dumps))
    return E;
  erase_if(Ended.Dumps, [](const StoredDump &Each) {
    return Each.Processes.empty() || any_of(Each.Processes, isRunning);
  });
  stable_sort(Ended.Dumps, [](const StoredDump &A, const StoredDump &B) {
    const Process &First = A.Processes.front(), &Second = B.Processes.front();
    return std::tie(First.IsPlain, First.StartedNs) <
           std::tie(Second.IsPlain, Second.StartedNs);
  });
  const FileList Merged = filesOf(Ended.Dumps);
  if (Merged.size() < 2)
    return Error::success();
  // The report warns of the modules whose names could not be stored.
  if (Error E =
          writeDumpOf(Merged, Merged.front(), nulls(), [&](raw_ostream &OS) {
            return writeCombined(Ended, namingOf(Args, Kept), OS).takeError();
          }))
    return E;

  const std::set<std::string> Replaced(Merged.begin(), Merged.end());
  erase_if(Files,
           [&](const std::string &File) { return Replaced.count(File) != 0; });
  Files.insert(Files.begin(), Merged.front());
  for (const std::string &File : Replaced)
    if (File != Merged.front())
      if (const std::error_code Code = sys::fs::remove(File))
        printWarning(
            T, File + " is merged, and cannot be removed: " + Code.message());
  return Error::success();
}

/// Stores the names of all samples, also of those that the report leaves out.
Error report(const Arguments &Args, const FileList &Files,
             const KeptFiles &Kept, const Terminal &T) {
  Choices Chosen = choicesOf(Args, /*UsesSamples=*/true);
  Chosen.AllowsMisses = true;
  Chosen.NeedsAllContexts = false;
  Expected<LoadedProfile> P = loadProfile(Files, Chosen, Kept);
  if (!P)
    return P.takeError();
  PlaceTable &Places = *P->Set->recording().Places;
  if (!P->ChoicesInForce.empty())
    consumeError(namePlaces(Places, Chosen.Binaries, Kept,
                            BitVector(Places.places().size(), true))
                     .takeError());
  for (const std::string &File : Files)
    if (Error E = storeNamesIfFinal(File, Places))
      P->Warnings.push_back("the names of samples were not stored in " +
                            toString(std::move(E)));
  if (Error E = checkChoices(P->ChoicesInForce))
    return E;
  if (Args.has("heap") && !P->has(metric::Allocs))
    P->Warnings.emplace_back(
        "--heap did not reach every process. A static program needs "
        "--dwell-heap when it is linked, and so does one that is started "
        "without LD_PRELOAD; one from an older release of dwell needs a "
        "rebuild");
  printRunReport(Args, *P, T);
  return Error::success();
}

void conclude(const Arguments &Args, FileList Files, const KeptFiles &Kept,
              ArrayRef<std::string> Warnings, const Console &IO) {
  constexpr size_t ManyDumps = 5;
  if (Args.has("merge"))
    if (Error E = mergeEnded(Files, Args, Kept, IO.Err))
      printError(std::move(E), IO);
  if (Error E = report(Args, Files, Kept, IO.Err))
    printError(std::move(E), IO);
  for (const std::string &Each : Warnings)
    printWarning(IO.Err, Each);
  printWritten(IO.Err, Files);
  if (Files.size() >= ManyDumps && !Args.has("merge"))
    printParagraph(IO.Err,
                   "dwell run --merge leaves one dump, which --by process can "
                   "still split.",
                   Style::Dim);
}

Expected<int> runAndReport(const Arguments &Args, const Console &IO) {
  if (Args.operands().empty())
    return failure("run needs a program: dwell run ./app");
  SmallString<256> Folder;
  if (const std::error_code Code = sys::fs::current_path(Folder))
    return failure("cannot find the current folder: " + Code.message());
  RunRequest Request{Args.operands(), dumpPattern(Args, Folder),
                     namingOf(Args, {})};
  Request.SamplesPlain = !Args.has("rebuilt-only");
  Request.RecordsHeap = Args.has("heap");
  Expected<RunResult> Run = runProfiled(Request, IO.Out.OS);
  if (!Run)
    return Run.takeError();

  // Later errors are printed and not returned, so that the exit status stays
  // the program's.
  if (Run->Files.empty())
    for (const std::string &Each : Run->Losses)
      printError(failure(Each), IO);
  else
    conclude(Args, Run->Files, Run->Kept, Run->Losses, IO);
  return Run->Status;
}

} // namespace

Command runCommand() {
  return {
      "run",
      "[OPTIONS] [--] PROGRAM [ARGS...]",
      "Runs any program, then reports on it and its children.\n"
      "The report goes to standard error, and the status is the program's.",
      "dwell run --top 10 ./app input.txt",
      withReportOptions({{"output", value::text("PATTERN"),
                          "Where dumps go, as DWELL_OUT", 'o'},
                         {"heap", value::None, "Count every allocation too"},
                         {"merge", value::None,
                          "Leave one dump for all processes that have ended"},
                         {"rebuilt-only", value::None,
                          "Leave alone the programs that were not rebuilt"}}),
      runAndReport,
      /*EndsAtOperand=*/true};
}

} // namespace dwell
