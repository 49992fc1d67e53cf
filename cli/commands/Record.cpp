#include "cli/commands/Combine.h"
#include "cli/commands/Commands.h"
#include "cli/commands/Naming.h"
#include "cli/commands/Recorded.h"
#include "cli/commands/RunReport.h"
#include "cli/support/Child.h"
#include "cli/support/Failure.h"
#include "cli/support/OutputFile.h"
#include "cli/support/StopSignals.h"
#include "cli/support/Text.h"
#include "cli/support/Units.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;
using namespace std::chrono;

namespace dwell {
namespace {

ArrayRef<std::string> commandOf(const Arguments &Args) {
  return Args.operands().drop_front();
}

Error checkUsage(const Arguments &Args) {
  if (Args.operands().empty())
    return failure("record needs a process: dwell record PID --for 10s");
  if (!commandOf(Args).empty() && all_of(commandOf(Args).front(), isDigit))
    return failure("record takes one process, and finds its descendants; "
                   "'pgrep -o NAME' prints the oldest of a name");
  if (!commandOf(Args).empty() && Args.has("for"))
    return failure("give either --for or a command, not both");
  return checkBinaries(Args.texts("binaries"));
}

/// The default name never replaces an earlier record.
std::string outputOf(const Arguments &Args) {
  if (Args.has("output") && !sys::fs::is_directory(Args.text("output")))
    return Args.text("output");
  const std::string Stem =
      (Args.has("output") ? Args.text("output") + "/" : "") + "record." +
      StringRef(Args.operands().front()).trim().str();
  std::string Path = Stem + ".dwell";
  for (unsigned Number = 2; sys::fs::exists(Path); ++Number)
    Path = Stem + "." + utostr(Number) + ".dwell";
  return Path;
}

void announce(const Observer &Session, const Arguments &Args,
              const Terminal &T) {
  const size_t Others = Session.numAnswers() - Session.hasRootAnswered();
  std::string Text = "Recording ";
  if (!Session.hasRootAnswered())
    Text += countOf(Others, "process") + " below ";
  Text += Session.root().describe();
  if (Session.hasRootAnswered() && Others != 0)
    Text += " and " + countOf(Others, "process") + " below it";
  if (!commandOf(Args).empty())
    Text += " while " + commandOf(Args).front() + " runs.";
  else if (const std::optional<nanoseconds> Time = Args.time("for"))
    Text += " for " + formatTime(Time->count()) + ".";
  else
    Text += " until Ctrl-C.";
  printParagraph(T, Text, Style::Dim);
}

Error awaitEnd(Observer &Session, const Arguments &Args, const Terminal &T) {
  if (const ArrayRef<std::string> Words = commandOf(Args); !Words.empty()) {
    Expected<int> Status = runChild(Words, {}, [&] { return Session.poll(); });
    if (Status && *Status != 0)
      printWarning(T, Words.front() + " ended with status " + itostr(*Status));
    return Status.takeError();
  }
  const std::optional<nanoseconds> Time = Args.time("for");
  const nanoseconds End = Time ? sinceBoot() + *Time : nanoseconds::max();
  while (!StopSignals::haveCome() && sinceBoot() < End) {
    const nanoseconds Gap = Session.poll();
    if (Session.haveAllEnded())
      break;
    StopSignals::sleepFor(std::min(Gap, End - sinceBoot()));
  }
  return Error::success();
}

Error record(const Arguments &Args, const Terminal &T, raw_ostream &OS) {
  const StopSignals Stops;
  auto Session = Observer::start(Args.operands().front());
  if (!Session)
    return Session.takeError();
  const std::optional<uint32_t> Owner = (*Session)->root().user();
  announce(**Session, Args, T);
  if (Error E = awaitEnd(**Session, Args, T))
    return E;
  const Span Recorded = (*Session)->finish();
  Expected<DumpsToRead> Given = listSpan(Recorded);
  if (!Given)
    return Given.takeError();
  // The report warns of the modules whose names could not be stored.
  return writeCombined(*Given,
                       {Args.texts("binaries"), (*Session)->keptFiles(),
                        freshRunId(), warningsOf(Recorded), Owner},
                       OS)
      .takeError();
}

Expected<int> runRecord(const Arguments &Args, const Console &IO) {
  if (Error E = checkUsage(Args))
    return E;
  // The output is opened first, so that no record is made only to be lost.
  const std::string Path = outputOf(Args);
  if (Error E = writeOutput(Path, {}, IO.Out.OS, [&](raw_ostream &OS) {
        return record(Args, IO.Err, OS);
      }))
    return E;
  if (!wouldReplace(Path))
    return 0;
  Choices Chosen = choicesOf(Args, /*UsesSamples=*/true);
  Chosen.NeedsAllContexts = false;
  Expected<LoadedProfile> P = loadProfile(Path, Chosen);
  if (P)
    printRunReport(Args, *P, IO.Err);
  // The name is given, because a checkpoint may soon be the newest dump here.
  IO.Err.OS << '\n';
  printParagraph(IO.Err,
                 "Wrote " + shellWord(Path) +
                     ". Next: give it to dwell tree, lines or html.",
                 Style::Dim);
  if (!P)
    return P.takeError();
  return 0;
}

} // namespace

Command recordCommand() {
  return {"record",
          "PID [OPTIONS] [-- COMMAND...]",
          "Records a span of a running program and its descendants.\n"
          "It lasts for a time, while a command runs, or until Ctrl-C. The "
          "program goes on.",
          "dwell record $(pgrep -o server) --for 10s",
          withReportOptions(
              {{"output", value::text("OUT"),
                "The dump to write (record.PID.dwell)", 'o'},
               {"for", value::Time, "How long, such as 10s, 500ms or 2m"}}),
          runRecord};
}

} // namespace dwell
