#include "rt/threads/Usage.h"

#include <sys/prctl.h>
#include <sys/resource.h>

#include "rt/support/Clock.h"
#include "rt/support/Kernel.h"
#include "rt/support/ThreadStatus.h"

namespace dwell {
namespace {

FixedText<64> taskFile(int ThreadId, Text File) {
  FixedText<64> Location;
  Location.clear() << "/proc/self/task/" << ThreadId << '/' << File;
  return Location;
}

template <size_t Size>
bool readTaskFile(int ThreadId, Text File, char (&Buffer)[Size]) {
  return readFileStart(taskFile(ThreadId, File).chars(), Buffer, Size);
}

} // namespace

Usage usageOf(int ThreadId) {
  return usageOf(ThreadId, kernelClock(cpuClockOf(ThreadId)));
}

Usage usageOf(int ThreadId, uint64_t CpuNs) {
  Usage Used;
  Used.CpuNs = CpuNs;
  // Opening a file would be most of what a short-lived thread costs.
  char Line[80];
  if (Used.CpuNs > 2 * Millisecond && readTaskFile(ThreadId, "schedstat", Line))
    Used.NoCoreNs = Text(Line).after(" ").takeNumber();
  return Used;
}

Switches ownSwitches() {
  rusage Own;
  // If the call is refused, the thread seems to have blocked in every stretch.
  if (kernelCall(SYS_getrusage, RUSAGE_THREAD, &Own))
    return {Clock::now(), 0};
  return {static_cast<uint64_t>(Own.ru_nvcsw),
          static_cast<uint64_t>(Own.ru_nivcsw)};
}

void readSwitches(int ThreadId, Switches &Counted) {
  ThreadStatus Status(taskFile(ThreadId, "status").chars());
  Status.find("\nvoluntary_ctxt_switches:", Counted.Blocks);
  Status.find("\nnonvoluntary_ctxt_switches:", Counted.Preemptions);
}

bool isBlocked(int ThreadId) {
  // The state follows the id and the name, which has at most 15 bytes.
  char Start[40];
  readTaskFile(ThreadId, "stat", Start);
  const Text State = Text(Start).from(Text(Start).throughLast(')'));
  return State.startsWith(" S") || State.startsWith(" D");
}

void readOwnName(ThreadName &Name) {
  char Line[18];
  if (kernelCall(SYS_prctl, PR_GET_NAME, Line) == 0)
    Name.clear() << Line;
}

void readThreadName(int ThreadId, ThreadName &Name) {
  char Line[18];
  if (ThreadId == threadId()) {
    readOwnName(Name);
  } else if (readTaskFile(ThreadId, "comm", Line)) {
    const Text WithNewline = Line;
    Name.clear() << WithNewline.first(WithNewline.Size - 1);
  }
}

} // namespace dwell
