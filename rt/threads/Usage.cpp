#include "rt/threads/Usage.h"

#include <sys/prctl.h>
#include <sys/resource.h>

#include "rt/support/Clock.h"
#include "rt/support/Kernel.h"

namespace dwell {
namespace {

template <size_t Size>
bool readTaskFile(int ThreadId, Text File, char (&Buffer)[Size]) {
  FixedText<64> Location;
  Location.clear() << "/proc/self/task/" << ThreadId << '/' << File;
  return readFileStart(Location.chars(), Buffer, Size);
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
    Used.WaitedNs = Text(Line).after(" ").takeNumber();
  return Used;
}

uint64_t countSwitches() {
  rusage Own;
  // If the call is refused, each result differs from the last.
  if (kernelCall(SYS_getrusage, RUSAGE_THREAD, &Own))
    return Clock::now();
  return Own.ru_nvcsw + Own.ru_nivcsw;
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
