#include "cli/commands/Commands.h"
#include "cli/commands/CommonOptions.h"
#include "cli/commands/Load.h"
#include "cli/dump/DumpFinder.h"
#include "cli/support/Failure.h"
#include "cli/support/Screen.h"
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

/// Reads each dump again when it has been replaced.
class Follower {
public:
  explicit Follower(const Arguments &Args)
      : Dumps(Args.operands()), Chosen(choicesOf(Args)) {
    Chosen.AllowsMisses = true;
  }

  /// Reads the dumps that have changed, and returns whether Current has
  /// changed.
  Expected<bool> refresh() {
    // Finding a run opens every dump in the folder, so it is done less often.
    constexpr unsigned PollsPerSearch = 10;
    if (Files.empty() || ++Polls % PollsPerSearch == 0) {
      Expected<FileList> Found = findDumps(Dumps);
      if (!Found)
        return Found.takeError();
      // While the program being followed is running, a newer dump from another
      // program in this folder does not replace it.
      if (!Dumps.empty() || !IsRunning || is_contained(*Found, Files.front()))
        Files = std::move(*Found);
    }
    bool HasChanged = false;
    for (const std::string &File : FileList(Files)) {
      fs::file_status Status;
      if (const std::error_code Code = fs::status(File, Status)) {
        if (passOverIfGone(File))
          continue;
        Error Gone = failure(File + ": " + Code.message());
        // The next call searches afresh.
        Files.clear();
        IsRunning = false;
        return Gone;
      }
      const Version Now{Status.getUniqueID(), Status.getLastModificationTime()};
      if (const auto It = Versions.find(File);
          It != Versions.end() && It->second == Now)
        continue;
      Expected<LoadedProfile> P = loadProfile(File, Chosen);
      if (!P && passOverIfGone(File)) {
        consumeError(P.takeError());
        continue;
      }
      if (!P)
        return P.takeError();
      Tracker.update(File, *P);
      Versions[File] = Now;
      Writers[File].clear();
      for (const StoredSection &Each : P->Set->sections())
        append_range(Writers[File], Each.Processes);
      HasChanged = true;
    }
    if (HasChanged || IsRunning != any_of(Current.Processes, isRunning)) {
      Current = Tracker.current(Files);
      // A thread or process that the choices wait for may still come.
      if (Current.Processes.empty())
        for (const std::string &File : Files)
          append_range(Current.Processes, Writers[File]);
      IsRunning = any_of(Current.Processes, isRunning);
      return true;
    }
    return false;
  }

  Activity Current;
  bool IsRunning = false;

private:
  using Version = std::pair<fs::UniqueID, sys::TimePoint<>>;

  /// Forgets a file that has vanished from a folder, if others are left.
  bool passOverIfGone(const std::string &File) {
    if (Files.size() == 1 || is_contained(Dumps, File) || fs::exists(File))
      return false;
    Files.erase(find(Files, File));
    return true;
  }

  ArrayRef<std::string> Dumps;
  Choices Chosen;
  FileList Files;
  unsigned Polls = 0;
  std::map<std::string, Version> Versions;
  std::map<std::string, std::vector<Process>> Writers;
  ActivityTracker Tracker;
};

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

/// Prints one table for each checkpoint, one below the other.
Expected<int> printFrames(const Arguments &Args, const Terminal &T) {
  Follower Program(Args);
  for (uint64_t Frames = 0;; std::this_thread::sleep_for(PollInterval)) {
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
      return 0;
  }
}

Expected<int> fillScreen(const Arguments &Args, raw_ostream &OS) {
  constexpr unsigned OtherLines = 6;
  constexpr unsigned LinesForWaits = 2;
  Follower Program(Args);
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
      printParagraph(T, WaitingNote, Style::Bold);
      printParagraph(T, toString(std::move(E)));
    } else {
      const unsigned Taken = OtherLines +
                             Program.Current.ChoicesInForce.size() +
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

Expected<int> run(const Arguments &Args, const Console &IO) {
  if (!IO.Out.IsInteractive || Args.has("count")) {
    awaitDumps(Args.operands(), IO.Err);
    return printFrames(Args, IO.Out);
  }
  // A dump that does not exist yet is waited for, but one that exists and
  // cannot be read is an error.
  Choices Chosen = choicesOf(Args);
  Chosen.AllowsMisses = true;
  for (const std::string &Dump : Args.operands())
    if (fs::is_regular_file(Dump))
      if (Error E = loadProfile(Dump, Chosen).takeError())
        return E;
  return fillScreen(Args, IO.Out.OS);
}

} // namespace

Command topCommand() {
  return {
      "top",
      "[DUMP]",
      "Follows a running program through its checkpoints.\n"
      "In a pipe it prints a table for each, until the program ends.",
      "DWELL_INTERVAL=1 ./server & dwell top",
      withChoices(
          {{"sort", "self|inclusive|calls", "The order of functions"},
           {"top", "N", "Show at most N functions"},
           {"count", "N", "Print N tables one below the other, then stop"}}),
      run};
}

} // namespace dwell
