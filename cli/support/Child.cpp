// LLVM's ExecuteAndWait is not used, because it cannot forward signals to the
// child and does not return the number of the signal that killed it.

#include "cli/support/Child.h"

#include "cli/support/Failure.h"
#include "cli/support/Units.h"

#include <csignal>
#include <cstring>
#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

using namespace llvm;

namespace dwell {
namespace {

std::vector<char *> pointersTo(std::vector<std::string> &Strings) {
  std::vector<char *> Pointers;
  Pointers.reserve(Strings.size() + 1);
  for (std::string &S : Strings)
    Pointers.push_back(S.data());
  Pointers.push_back(nullptr);
  return Pointers;
}

std::vector<std::string>
environmentWith(const std::map<std::string, std::string> &Settings) {
  std::vector<std::string> Entries;
  for (char **Entry = environ; *Entry; ++Entry)
    if (Settings.count(StringRef(*Entry).split('=').first.str()) == 0)
      Entries.emplace_back(*Entry);
  for (const auto &[Name, Value] : Settings)
    Entries.push_back((Twine(Name) + "=" + Value).str());
  return Entries;
}

int waitFor(pid_t Child, const sigset_t &Blocked,
            function_ref<std::chrono::nanoseconds()> Meanwhile) {
  int Status = 0;
  while (waitpid(Child, &Status, WNOHANG) == 0) {
    siginfo_t Info{};
    const timespec Limit = Meanwhile ? toTimespec(Meanwhile()) : timespec();
    const int Signal =
        sigtimedwait(&Blocked, &Info, Meanwhile ? &Limit : nullptr);
    // A signal from the terminal (SI_KERNEL) went to the whole process group,
    // so the child has it already.
    if (Signal > 0 && Signal != SIGCHLD && Info.si_code != SI_KERNEL)
      kill(Child, Signal);
  }
  return WIFSIGNALED(Status) ? 128 + WTERMSIG(Status) : WEXITSTATUS(Status);
}

} // namespace

Expected<int> runChild(ArrayRef<std::string> Words,
                       const std::map<std::string, std::string> &Settings,
                       function_ref<std::chrono::nanoseconds()> Meanwhile,
                       ChildStreams Streams) {
  std::vector<std::string> Arguments = Words.vec();
  std::vector<std::string> Environment = environmentWith(Settings);

  // If SIGCHLD is ignored there is no status to wait for.
  const auto SavedHandler = signal(SIGCHLD, SIG_DFL);
  sigset_t Blocked;
  sigset_t Saved;
  sigemptyset(&Blocked);
  for (const int Signal : {SIGCHLD, SIGINT, SIGQUIT, SIGTERM, SIGHUP})
    sigaddset(&Blocked, Signal);
  sigprocmask(SIG_BLOCK, &Blocked, &Saved);

  posix_spawnattr_t Attributes;
  posix_spawnattr_init(&Attributes);
  posix_spawnattr_setsigmask(&Attributes, &Saved);
  posix_spawnattr_setflags(&Attributes, POSIX_SPAWN_SETSIGMASK);
  posix_spawn_file_actions_t Actions;
  posix_spawn_file_actions_init(&Actions);
  if (Streams == ChildStreams::Apart) {
    posix_spawn_file_actions_addopen(&Actions, STDIN_FILENO, "/dev/null",
                                     O_RDONLY, 0);
    posix_spawn_file_actions_adddup2(&Actions, STDERR_FILENO, STDOUT_FILENO);
  }
  pid_t Child = 0;
  const int Fault = posix_spawnp(&Child, Arguments[0].c_str(), &Actions,
                                 &Attributes, pointersTo(Arguments).data(),
                                 pointersTo(Environment).data());
  posix_spawn_file_actions_destroy(&Actions);
  posix_spawnattr_destroy(&Attributes);
  const int Status = Fault == 0 ? waitFor(Child, Blocked, Meanwhile) : 0;

  // A Ctrl-C that ended the child may still be pending here.
  const timespec NoWait{};
  while (sigtimedwait(&Blocked, nullptr, &NoWait) > 0) {
  }
  sigprocmask(SIG_SETMASK, &Saved, nullptr);
  signal(SIGCHLD, SavedHandler);
  if (Fault == 0)
    return Status;
  const bool IsHere =
      !StringRef(Words[0]).contains('/') && access(Words[0].c_str(), X_OK) == 0;
  return failure(Words[0] + ": cannot run it: " + strerror(Fault) +
                 (IsHere ? "; did you mean './" + Words[0] + "'?" : ""));
}

} // namespace dwell
