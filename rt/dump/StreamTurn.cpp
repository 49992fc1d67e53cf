#include "rt/dump/StreamTurn.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>

#include "rt/support/Clock.h"
#include "rt/support/Kernel.h"

namespace dwell {
namespace {

/// The turn is a lock on one byte that no file reaches.
constexpr off_t TurnByte = INT64_MAX - 1;
constexpr uint64_t PatienceNs = 20 * Second;

long lockTurn(int Stream, int Command, struct flock &Lock) {
  Lock.l_type = F_WRLCK;
  Lock.l_whence = SEEK_SET;
  Lock.l_start = TurnByte;
  Lock.l_len = 1;
  return kernelCall(SYS_fcntl, Stream, Command, &Lock);
}

} // namespace

bool awaitTurn(int Stream) {
  // Unrelated processes share devices such as /dev/null.
  struct stat Status;
  if (kernelCall(SYS_fstat, Stream, &Status) || S_ISCHR(Status.st_mode))
    return true;
  struct flock Lock;
  int Holder = -1;
  uint64_t DeadlineNs = UINT64_MAX;
  while (lockTurn(Stream, F_SETLK, Lock) == -EAGAIN) {
    if (lockTurn(Stream, F_GETLK, Lock))
      break;
    if (Lock.l_type == F_UNLCK)
      continue;
    // Any wider lock is a program's own, which it may hold for ever.
    if (Lock.l_start != TurnByte)
      break;
    if (Lock.l_pid != Holder) {
      Holder = Lock.l_pid;
      DeadlineNs = Clock::monotonicNs() + PatienceNs;
    }
    if (Clock::monotonicNs() > DeadlineNs)
      return false;
    sleepFor(Millisecond);
  }
  return true;
}

} // namespace dwell
