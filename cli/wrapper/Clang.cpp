#include "cli/wrapper/Clang.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Allocator.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/StringSaver.h"

#include <cstring>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

using namespace llvm;

namespace dwell {
namespace {

/// The argv of a command. Arguments too long for the kernel, which came from
/// response files, go back into one that lives in memory and needs no removal.
class Argv {
public:
  Argv(const std::string &Program, const Flags &Arguments) : Words{Program} {
    std::vector<StringRef> Refs(Arguments.begin(), Arguments.end());
    if (sys::commandLineFitsWithinSystemLimits(Program, Refs)) {
      append_range(Words, Arguments);
    } else {
      int File = memfd_create("dwell-arguments", 0);
      raw_fd_ostream Out(File, /*shouldClose=*/false);
      for (StringRef Argument : Refs) {
        sys::printArg(Out, Argument, /*Quote=*/true);
        Out << '\n';
      }
      Words.push_back("@/proc/self/fd/" + std::to_string(File));
    }
    for (std::string &Word : Words)
      Pointers.push_back(Word.data());
    Pointers.push_back(nullptr);
  }

  char *const *get() const { return Pointers.data(); }

private:
  Flags Words;
  std::vector<char *> Pointers;
};

Error cannotRun(const std::string &Path, int Cause) {
  std::string Message = "cannot run " + Path + ": " + std::strerror(Cause);
  if (Cause == ENOENT)
    Message += "; install clang " + std::to_string(Toolchain::llvmVersion()) +
               " and its tools";
  return createStringError(inconvertibleErrorCode(), Twine(Message));
}

} // namespace

Error Clang::become(const Flags &Arguments) const {
  Argv Command(Path, Arguments);
  execv(Path.c_str(), Command.get());
  return cannotRun(Path, errno);
}

Expected<Clang::Finished> Clang::run(const Flags &Arguments,
                                     ArrayRef<int> Streams) const {
  int Output = memfd_create("dwell-output", MFD_CLOEXEC);
  posix_spawn_file_actions_t Actions;
  posix_spawn_file_actions_init(&Actions);
  for (int Stream : Streams)
    posix_spawn_file_actions_adddup2(&Actions, Output, Stream);
  pid_t Child = 0;
  int Cause = posix_spawn(&Child, Path.c_str(), &Actions, nullptr,
                          Argv(Path, Arguments).get(), environ);
  posix_spawn_file_actions_destroy(&Actions);
  if (Cause)
    return cannotRun(Path, Cause);
  int Status = 0;
  waitpid(Child, &Status, 0);
  auto Text = MemoryBuffer::getOpenFile(Output, "clang's output", -1);
  if (!Text)
    return errorCodeToError(Text.getError());
  return Finished{WIFEXITED(Status) ? WEXITSTATUS(Status)
                                    : 128 + WTERMSIG(Status),
                  (*Text)->getBuffer().str()};
}

Expected<Flags> Clang::linkerCommand(Flags Arguments) const {
  // Among the commands that -### lists, only the linker's gets this library
  // path.
  const std::string Mark = "-L/dwell-marks-the-linker";
  Arguments.insert(Arguments.begin(), {"-###", Mark});
  // The exit status is ignored, because the real run reports any mistake.
  Expected<Finished> Listing = run(Arguments, {STDOUT_FILENO, STDERR_FILENO});
  if (!Listing)
    return Listing.takeError();

  for (StringRef Job : split(Listing->Output, '\n')) {
    if (!Job.contains('"' + Mark + '"'))
      continue;
    BumpPtrAllocator Allocator;
    StringSaver Saver(Allocator);
    SmallVector<const char *, 64> Words;
    cl::TokenizeGNUCommandLine(Job, Saver, Words);
    return Flags(Words.begin(), Words.end());
  }
  return Flags();
}

} // namespace dwell
