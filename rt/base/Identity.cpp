#include "rt/base/Identity.h"

#include <errno.h>
#include <sys/auxv.h>
#include <sys/single_threaded.h>
#include <sys/stat.h>
#include <sys/utsname.h>
#include <time.h>

#include "rt/support/Filters.h"

namespace dwell {
namespace {

/// The unit of times in /proc, on both supported processors.
constexpr uint64_t KernelTickNs = Second / 100;

/// What /proc says of a process; see proc(5).
class Status {
public:
  explicit Status(const char *File) { readFileStart(File, Line, sizeof Line); }

  bool isZombie() const { return afterName().startsWith(" Z"); }
  uint64_t numThreads() const { return field(20); }
  uint64_t birth() const { return isZombie() ? 0 : field(22); }
  uint64_t exitStatus() const { return field(52); }

private:
  Text afterName() const {
    return Text(Line).from(Text(Line).throughLast(')'));
  }

  uint64_t field(int Number) const {
    Text Rest = afterName();
    for (int Field = 2; Field < Number; ++Field)
      Rest = Rest.after(" ");
    return Rest.takeNumber();
  }

  char Line[768];
};

/// The process began at \p NotBeforeNs since boot, or later.
void noteStart(Identity &Self, uint64_t NotBeforeNs) {
  Self.Id = processId();
  Self.ParentId = static_cast<int>(kernelCall(SYS_getppid));
  // A new process's first look into /proc is slow, and a fork seldom spans two
  // of the kernel's ticks.
  const uint64_t NowNs = kernelClock(CLOCK_BOOTTIME);
  Self.Birth = Self.Birth && NotBeforeNs / KernelTickNs == NowNs / KernelTickNs
                   ? NowNs / KernelTickNs
                   : Status("/proc/self/stat").birth();
  Self.StartedNs = kernelClock(CLOCK_REALTIME);
  // The birth is too coarse to order two runs in a row, but the process is also
  // at least as old as the time that this thread has run.
  uint64_t Age = kernelClock(CLOCK_THREAD_CPUTIME_ID);
  if (Self.Birth)
    Age = max(Age, since((Self.Birth + 1) * KernelTickNs, NowNs));
  Self.BeganByNs = since(Age, Self.StartedNs);
}

Text programName() {
  Text Invoked = program_invocation_short_name;
  // Empty before libc's own constructor has run.
  if (const uintptr_t File = getauxval(AT_EXECFN); File && !Invoked.Size)
    Invoked = reinterpret_cast<char *>(File);
  return Invoked.from(Invoked.throughLast('/'));
}

/// Returns null unless the argument is among the strings at the top of the
/// first stack, which stay mapped. libc's pointer may have been changed.
const char *firstArgument() {
  const auto Address = reinterpret_cast<uintptr_t>(program_invocation_name);
  return Address > getauxval(AT_RANDOM) && Address <= getauxval(AT_EXECFN)
             ? program_invocation_name
             : nullptr;
}

uint32_t withheldRights() {
  constexpr long Usual = S_IWGRP | S_IWOTH;
  // The umask is read by setting it, which another thread would notice.
  const long Mask =
      __libc_single_threaded ? optionalKernelCall(SYS_umask, Usual) : -1;
  if (Mask < 0)
    return Usual;
  if (Mask != Usual)
    kernelCall(SYS_umask, Mask);
  return Mask & S_IWOTH ? Mask : Mask | Usual;
}

} // namespace

uint64_t birthOf(uint64_t ProcessId) {
  FixedText<48> File;
  return Status((File.clear() << "/proc/" << ProcessId << "/stat").chars())
      .birth();
}

bool isLastThread(int &WaitStatus) {
  const Status Self("/proc/self/stat");
  WaitStatus = static_cast<int>(Self.exitStatus());
  // The first thread is counted until the process ends.
  return Self.isZombie() && Self.numThreads() == 2;
}

void Identity::note(Text GivenRun) {
  noteStart(*this, 0);
  Program.clear() << programName();
  FirstArgument = firstArgument();
  if (FirstArgument)
    Invoked.clear() << FirstArgument;
  utsname Machine;
  if (!kernelCall(SYS_uname, &Machine))
    Host.clear() << Machine.nodename;
  if (GivenRun.Size)
    Run.clear() << GivenRun;
  else
    Run.clear() << Host.text() << '-' << Id << '-' << Birth;
  Withheld = withheldRights();
  char Here[sizeof Folder];
  if (kernelCall(SYS_getcwd, Here, sizeof Here) > 0 && Here[0] == '/')
    Folder.clear() << Here;
}

Text Identity::title() const {
  if (!FirstArgument)
    return {};
  size_t Size = 0;
  while (Size < LongestTitle && FirstArgument[Size])
    ++Size;
  const Text Now(FirstArgument, Size);
  // dirname and strtok only cut the argument short.
  return Invoked.text().startsWith(Now) ? Text() : Now.trimmed();
}

void Identity::noteFork(uint64_t NotBeforeNs) {
  const int Parent = Id;
  noteStart(*this, NotBeforeNs);
  // A daemon's parent may have gone already.
  ParentId = Parent;
  IsForked = true;
}

} // namespace dwell
