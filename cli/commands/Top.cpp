#include "cli/commands/Commands.h"
#include "cli/commands/CommonOptions.h"
#include "cli/commands/Follower.h"
#include "cli/dump/DumpFinder.h"
#include "cli/support/Failure.h"
#include "cli/support/Screen.h"
#include "cli/support/StopSignals.h"
#include "cli/view/TopView.h"

#include "llvm/Support/FileSystem.h"

#include <thread>
#include <unistd.h>

using namespace llvm;
namespace fs = llvm::sys::fs;

namespace dwell {
namespace {

constexpr std::chrono::milliseconds PollInterval{100};

constexpr char WaitingNote[] = "Waiting for a checkpoint, which a program "
                               "writes every DWELL_INTERVAL seconds.";

/// Returns when each of \p Dumps exists, and holds a dump if it is a folder.
void awaitDumps(ArrayRef<std::string> Dumps, const Terminal &Err) {
  for (bool HasSaid = false;; std::this_thread::sleep_for(PollInterval)) {
    Expected<FileList> Files = findDumps(Dumps);
    std::string Missing = toString(Files.takeError());
    if (Missing.empty())
      for (const std::string &File : *Files)
        if (!fs::exists(File))
          Missing = File + " is not there yet";
    if (Missing.empty())
      return;
    if (!std::exchange(HasSaid, true)) {
      printParagraph(Err, WaitingNote);
      printParagraph(Err, Missing);
    }
  }
}

/// Prints one table for each interval, one below the other.
Expected<int> printFrames(Follower &Program, const Arguments &Args,
                          const Terminal &T) {
  for (uint64_t Frames = 0; !StopSignals::haveCome();
       StopSignals::sleepFor(PollInterval)) {
    Expected<bool> HasChanged = Program.refresh();
    if (!HasChanged)
      return HasChanged.takeError();
    if (!*HasChanged)
      continue;
    if (Frames++ != 0)
      T.OS << '\n';
    printActivity(T, Program.Current, sortKeyOf(Args), Args.count("top", 20));
    T.OS.flush();
    if (!Program.IsRunning || Frames == Args.count("count", 0))
      break;
  }
  return 0;
}

Expected<int> fillScreen(Follower &Program, const Arguments &Args,
                         raw_ostream &OS) {
  constexpr unsigned OtherLines = 6;
  constexpr unsigned LinesForWaits = 2;
  SortKey Sort = sortKeyOf(Args);
  Screen Display(OS);
  for (char Key = 0; Key != Screen::Quit;
       Key = Display.waitForKey(PollInterval)) {
    if (Key == 's')
      Sort = SortKey::Self;
    else if (Key == 'i')
      Sort = SortKey::Inclusive;
    else if (Key == 'c')
      Sort = SortKey::Calls;

    std::string Frame;
    raw_string_ostream FrameOS(Frame);
    const Terminal T = terminalFor(FrameOS, STDOUT_FILENO);
    if (Error E = Program.refresh().takeError()) {
      if (Args.has("pid"))
        return E;
      printParagraph(T, WaitingNote, Style::Bold);
      printParagraph(T, toString(std::move(E)));
    } else if (Program.Current.Processes.empty() && Program.IsRunning) {
      printParagraph(T, "Measuring the first interval.", Style::Bold);
    } else {
      const unsigned Taken = OtherLines +
                             Program.Current.ChoicesInForce.size() +
                             Program.Current.Warnings.size() +
                             (Program.Current.ListsWaits ? LinesForWaits : 0);
      const uint64_t Room = std::max(T.Rows, Taken + 1) - Taken;
      printActivity(T, Program.Current, Sort,
                    limitedTo(Args.count("top", 0), Room));
    }
    T.OS << '\n';
    printLine(T, "q quits.  Sort by s self, i inclusive, c calls.", Style::Dim);
    Display.show(Frame, T.Rows);
  }
  return 0;
}

bool fillsScreen(const Arguments &Args, const Terminal &T) {
  return T.IsInteractive && !Args.has("count");
}

Expected<int> show(Follower &Program, const Arguments &Args,
                   const Terminal &T) {
  return fillsScreen(Args, T) ? fillScreen(Program, Args, T.OS)
                              : printFrames(Program, Args, T);
}

Expected<int> showProcess(const Arguments &Args, const Choices &Chosen,
                          const Terminal &T) {
  if (!Args.operands().empty() || Args.has("since"))
    return failure("with --pid, top reads no dump; give one or the other");
  const StopSignals Stops;
  auto Program = followProcess(
      Args.text("pid"), Args.time("every").value_or(std::chrono::seconds(1)),
      Chosen);
  if (!Program)
    return Program.takeError();
  return show(**Program, Args, T);
}

Expected<int> runTop(const Arguments &Args, const Console &IO) {
  Choices Chosen = choicesOf(Args);
  Chosen.AllowsMisses = true;
  Chosen.NeedsAllContexts = false;
  if (Chosen.Ranking == metric::PeakBytes)
    return failure("top shows an interval, which has no peak; --metric "
                   "live-bytes shows what grew in it");
  if (Args.has("pid"))
    return showProcess(Args, Chosen, IO.Out);
  if (Args.has("every"))
    return failure(
        "--every needs --pid; checkpoints come as DWELL_INTERVAL says");
  if (!fillsScreen(Args, IO.Out))
    awaitDumps(Args.operands(), IO.Err);
  // A dump that does not exist yet is waited for, but one that exists and
  // cannot be read is an error.
  for (const std::string &Dump : Args.operands())
    if (fillsScreen(Args, IO.Out) && fs::is_regular_file(Dump))
      if (Error E = loadProfile(Dump, Chosen).takeError())
        return E;
  return show(*followDumps(Args.operands(), Chosen), Args, IO.Out);
}

} // namespace

Command topCommand() {
  return {
      "top",
      "[DUMP | --pid PID]",
      "Follows a running program, by its pid or its checkpoints.\n"
      "In a pipe it prints a table for each interval, until the program ends.",
      "dwell top --pid $(pgrep -o server)",
      withChoices({{"pid", value::text("PID"),
                    "Ask this process and its descendants, as record does"},
                   {"every", value::Time, "With --pid, the interval (1s)"},
                   {"sort", value::oneOf("self|inclusive|calls"),
                    "The order of functions"},
                   {"top", value::Count, "Show at most N functions"},
                   {"count", value::Count,
                    "Print N tables one below the other, then stop"}}),
      runTop};
}

} // namespace dwell
