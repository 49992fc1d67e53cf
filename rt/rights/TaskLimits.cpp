#include "rt/rights/TaskLimits.h"

#include <sys/resource.h>

#include "rt/base/Names.h"
#include "rt/support/ProcFolder.h"

namespace dwell {
namespace {

/// No ordinary program comes near a limit this high, so what counts against it
/// is not read.
constexpr uint64_t Ample = 16384;

struct Group {
  uint64_t Limit;
  /// The path of its pids.current.
  const Name *Usage;
} Groups[4];
unsigned NumGroups;

/// Returns the number that follows \p Key in a short file, or 0.
uint64_t numberIn(const char *File, Text Key = "") {
  char Line[80];
  readFileStart(File, Line, sizeof Line);
  return Text(Line).after(Key).takeNumber();
}

/// A group is also bound by the limits of those above it.
void noteLimitsFrom(Text Mount, Text Own) {
  Path File;
  for (; NumGroups < sizeof Groups / sizeof *Groups;
       Own = Own.first(Own.throughLast('/') - 1)) {
    if (const uint64_t Limit =
            numberIn((File.clear() << Mount << Own << "/pids.max").chars());
        Limit && Limit < Ample)
      if (const Name *Usage = internName(
              (File.clear() << Mount << Own << "/pids.current").text()))
        Groups[NumGroups++] = {Limit, Usage};
    if (Own.Size <= 1 || !Own.throughLast('/'))
      return;
  }
}

Text firstLineOf(Text Lines) {
  size_t Size = 0;
  while (Size < Lines.Size && Lines.Bytes[Size] != '\n')
    ++Size;
  return Lines.first(Size);
}

/// Counts those that /proc shows, and stops once there are more than \p Enough.
uint64_t threadsOfUser(long User, uint64_t Enough) {
  uint64_t Count = 0;
  forEachNumberIn("/proc", [&](long Folder, uint64_t Id) {
    FixedText<32> Tasks;
    Count += threadsIn(Folder, (Tasks.clear() << Id << "/task").chars(), User);
    return Count <= Enough;
  });
  return Count;
}

} // namespace

void noteGroupTaskLimits() {
  // See cgroups(7). The first version has a hierarchy for each controller.
  char Lines[4096];
  readFileStart("/proc/self/cgroup", Lines, sizeof Lines);
  if (const Text Own = Text(Lines).after(":pids:"); Own.Size)
    noteLimitsFrom("/sys/fs/cgroup/pids", firstLineOf(Own));
  else
    noteLimitsFrom("/sys/fs/cgroup", firstLineOf(Text(Lines).after("0::")));
}

bool hasRoomForHelper(bool IsForked, bool IsRunning) {
  auto Fits = [&](uint64_t Limit, uint64_t AllThreads) {
    const uint64_t Used = since(IsRunning, AllThreads);
    // The process's own threads are counted only where they decide.
    return TaskLimit{Limit, Used, Used}.hasRoom(IsForked) ||
           TaskLimit{Limit, Used,
                     since(threadsIn(AT_FDCWD, "/proc/self/task"), AllThreads)}
               .hasRoom(IsForked);
  };
  for (unsigned I = 0; I < NumGroups; ++I)
    if (!Fits(Groups[I].Limit, numberIn(Groups[I].Usage->chars())))
      return false;
  rlimit OfUser = {RLIM_INFINITY, RLIM_INFINITY};
  kernelCall(SYS_prlimit64, 0, RLIMIT_NPROC, 0, &OfUser);
  // The kernel does not hold root to the user's limit.
  const long User = OfUser.rlim_cur < Ample ? kernelCall(SYS_getuid) : 0;
  // The threads of all users are quicker to count, and often few enough.
  return !User || Fits(OfUser.rlim_cur, numberIn("/proc/loadavg", "/")) ||
         Fits(OfUser.rlim_cur, threadsOfUser(User, OfUser.rlim_cur));
}

} // namespace dwell
