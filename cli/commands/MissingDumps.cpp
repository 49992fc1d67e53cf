#include "cli/commands/MissingDumps.h"

#include "cli/dump/DumpList.h"
#include "cli/live/Member.h"
#include "cli/support/Units.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Program.h"

#include <csignal>

using namespace llvm;

namespace dwell {
namespace {

/// A shell adds this to the number of the signal that killed a process.
constexpr int Killed = 128;

std::string causeOf(const UnsavedProcess &Each, const EndedRun &Run) {
  if (Each.Error != 0)
    return "could not write its dump: " + sys::StrError(Each.Error);
  if (const auto Now = LiveProcess::find(static_cast<pid_t>(Each.Name.first));
      Now && Now->Birth == Each.Name.second)
    return "is still running, and has written no dump yet";
  if (Run.Status == Killed + SIGKILL)
    return "left no dump: it was killed before its first checkpoint";
  if (Run.Status > Killed && Run.Status <= Killed + SIGRTMAX)
    return "left no dump: signal " + itostr(Run.Status - Killed) +
           " killed it before its first checkpoint, and dwell had no handler "
           "for that, as where only a library is profiled or a sanitizer runs";
  return "left no dump: it ended before its first checkpoint in a way that "
         "dwell cannot see, such as Go's exit, a bare system call or a signal, "
         "or it changed its root folder. It can call dwell_dump before that";
}

/// A process that has changed its root can no longer withdraw its note.
std::vector<UnsavedProcess> withoutDump(const EndedRun &Run) {
  std::vector<UnsavedProcess> Left = Run.News.Unsaved;
  for (size_t I = 0; I != Run.Files.size() && !Left.empty(); ++I) {
    std::vector<Process> Writers;
    consumeError(readProcesses(Run.Files[I]).moveInto(Writers));
    for (const Process &Writer : Writers)
      erase_if(Left, [&](const UnsavedProcess &Each) {
        return Each.Error == 0 && Each.Program == Writer.Program &&
               Each.Name == OwnName(Writer.Pid, Writer.Birth);
      });
  }
  sort(Left, [](const auto &A, const auto &B) { return A.Name < B.Name; });
  return Left;
}

/// Returns why the program that the user named has no dump, where its file
/// tells, for a run in which no profiled process has said anything.
std::optional<std::string> explainByFile(const EndedRun &Run) {
  // The program may be an argument of a launcher, such as sudo.
  for (const std::string &Word : Run.Words)
    if (const ErrorOr<std::string> Path =
            Word.empty() ? Word : sys::findProgramByName(Word);
        Path && sys::fs::can_execute(*Path) && isProfiledFile(*Path))
      return Word + " is built with dwell, and left no dump here: it did not "
                    "start, is from an older release, or lost the run's DWELL_ "
                    "variables or its /tmp, as under sudo or env -i";
  const std::string Start = Run.Words.front() + " ran without dwell, because ";
  switch (Run.Kind) {
  case ProgramKind::Usual:
    break;
  case ProgramKind::Static:
    return Start + "it is a static program; link it dynamically, or build it "
                   "with dwell-cc or dwell-c++";
  case ProgramKind::SetId:
    return Start + "a set-uid or set-gid bit or a file capability gives it "
                   "privileges; start a copy without those, as a user who has "
                   "the rights that it needs";
  case ProgramKind::OtherLibc:
    return Start + "it does not use glibc";
  case ProgramKind::OtherMachine:
    return Start + "it is built for another processor or for 32 bits";
  }
  return std::nullopt;
}

/// For a run in which no process has said anything.
std::string explainSilence(const EndedRun &Run) {
  const std::string Start = Run.Words.front() + " left no dump";
  if (!Run.Preloads)
    return Start + "; was it built with dwell-cc or dwell-c++?";
  if (Run.Status > Killed && Run.Status <= Killed + SIGRTMAX)
    return Start + ": signal " + itostr(Run.Status - Killed) +
           " killed it before its first checkpoint";
  return Start +
         ": it ended before its first checkpoint in a way that dwell cannot "
         "see, such as Go's exit; or it left its dump behind a chroot; or it "
         "ran a program that dwell cannot "
         "sample: a static, set-uid or sandboxed one, or one without "
         "LD_PRELOAD, as under env -i";
}

} // namespace

bool hadProfiledProcess(const EndedRun &Run) {
  return Run.News.HasSaved || Run.News.HadPrivileged ||
         !Run.News.Unsaved.empty();
}

std::vector<std::string> explainMissingDumps(const EndedRun &Run,
                                             bool AreAllPlain) {
  std::vector<std::string> Causes(Run.News.Warnings.begin(),
                                  Run.News.Warnings.end());
  std::map<std::string, std::vector<UnsavedProcess>> ByCause;
  for (const UnsavedProcess &Each : withoutDump(Run))
    ByCause[causeOf(Each, Run)].push_back(Each);
  for (const auto &[Cause, Some] : ByCause) {
    Causes.push_back(Some.front().Program + " (pid " +
                     utostr(Some.front().Name.first) + ") " + Cause);
    if (Some.size() > 1)
      Causes.back() +=
          "; the same goes for " + countOf(Some.size() - 1, "other process");
  }
  if (Run.News.HadPrivileged)
    Causes.push_back(std::string("a program of this run ") + IsPrivileged);
  if (AreAllPlain && !Run.Files.empty())
    if (std::optional<std::string> Cause = explainByFile(Run))
      Causes.push_back(std::move(*Cause));
  if (!Run.Files.empty() || !Causes.empty())
    return Causes;
  if (sys::fs::exists(Run.Pattern) && !sys::fs::is_regular_file(Run.Pattern))
    return {Run.Pattern + ": not a file, so there is no dump to report on"};
  if (Run.News.HasSaved)
    return {Run.Words.front() +
            " wrote a dump that is not among this run's: it changed DWELL_OUT "
            "or DWELL_RUN, or removed the file"};
  return {explainByFile(Run).value_or(explainSilence(Run))};
}

} // namespace dwell
