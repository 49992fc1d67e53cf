#include "cli/commands/ProfiledRun.h"

#include "cli/commands/MissingDumps.h"
#include "cli/commands/PlainDumps.h"
#include "cli/commands/RunReport.h"

#include <cstdlib>

using namespace llvm;

namespace dwell {
namespace {

Error addPreloads(const RunRequest &Request, const EndedRun &Run,
                  StringRef InboxFolder, Variables &Settings) {
  // A run around this one may have set it.
  if (std::getenv(abi::PreloadVariable))
    Settings[abi::PreloadVariable] = "";
  if (Run.Preloads)
    if (Error E = preloadLoader(Settings, InboxFolder))
      return E;
  return Request.RecordsHeap ? preloadHeapRecorder(Settings) : Error::success();
}

/// A process that has loaded profiled code since it was plain has a later dump.
void dropOutdated(std::vector<HandedDump> &Plain, const FileList &Files) {
  for (size_t I = 0; I != Files.size() && !Plain.empty(); ++I) {
    std::vector<Process> Writers;
    consumeError(readProcesses(Files[I]).moveInto(Writers));
    for (const Process &Later : Writers)
      erase_if(Plain, [&](const HandedDump &Each) {
        return Each.Writer.writer() == Later.writer();
      });
  }
}

} // namespace

Expected<RunResult> runProfiled(const RunRequest &Request,
                                raw_ostream &Standard) {
  EndedRun Run{};
  Run.Words = Request.Words;
  Run.Pattern = Request.Pattern;
  Run.Kind = kindOfProgram(Run.Words.front());
  RunInbox Mailbox(Run.Pattern, Standard);
  Run.Preloads = Request.SamplesPlain && !Mailbox.folder().empty() &&
                 Run.Kind != ProgramKind::OtherMachine;
  const std::string Id = freshRunId();
  Variables Settings{{"DWELL_OUT", Run.Pattern},
                     {"DWELL_RUN", Id},
                     {abi::InboxVariable, Mailbox.address()}};
  if (Error E = addPreloads(Request, Run, Mailbox.folder(), Settings))
    return E;
  auto Keeper = std::make_unique<FileKeeper>();
  Keeper->followDescendants();
  const auto Meanwhile = [&] {
    Mailbox.deliver();
    if (Request.Meanwhile)
      Request.Meanwhile();
    return std::min<std::chrono::nanoseconds>(Keeper->lookIfDue(),
                                              std::chrono::milliseconds(250));
  };
  if (Error E = runChild(Run.Words, Settings, Meanwhile, Request.Streams)
                    .moveInto(Run.Status))
    return E;

  Run.News = Mailbox.finish();
  FileList Candidates = filesOfPattern(Run.Pattern);
  append_range(Candidates, Run.News.Delivered);
  Run.Files = findRun(Candidates, Id);
  const bool AreAllPlain = Run.Files.empty();
  CombineOptions Naming = Request.Naming;
  Naming.Kept = Keeper->files();
  dropOutdated(Run.News.Plain, Run.Files);
  placePlainDumps(Run, Mailbox, Naming);
  return RunResult{Run.Status, Run.Files, std::move(Keeper), Naming.Kept,
                   explainMissingDumps(Run, AreAllPlain)};
}

} // namespace dwell
