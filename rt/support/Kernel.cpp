#include "rt/support/Kernel.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/futex.h>
#include <poll.h>
#include <signal.h>
#include <time.h>

#include "rt/support/Filters.h"
#include "rt/support/Machine.h"
#include "rt/support/Memory.h"

namespace dwell {
namespace {

long rawKernelCall(long Number, long A, long B, long C, long D, long E,
                   long F) {
#if defined(__x86_64__)
  register long R10 asm("r10") = D;
  register long R8 asm("r8") = E;
  register long R9 asm("r9") = F;
  asm volatile("syscall"
               : "+a"(Number)
               : "D"(A), "S"(B), "d"(C), "r"(R10), "r"(R8), "r"(R9)
               : "rcx", "r11", "memory");
  return Number;
#elif defined(__aarch64__)
  register long X8 asm("x8") = Number;
  register long X0 asm("x0") = A;
  register long X1 asm("x1") = B;
  register long X2 asm("x2") = C;
  register long X3 asm("x3") = D;
  register long X4 asm("x4") = E;
  register long X5 asm("x5") = F;
  asm volatile("svc 0"
               : "+r"(X0)
               : "r"(X8), "r"(X1), "r"(X2), "r"(X3), "r"(X4), "r"(X5)
               : "memory");
  return X0;
#else
#error "dwell's runtime supports Linux on x86-64 and AArch64"
#endif
}

/// Gives up after a while, so that a pipe's stalled reader cannot block the
/// program for ever.
bool waitForRoom(int File) {
  pollfd Wanted = {File, POLLOUT, 0};
  timespec Patience = toTimespec(5 * Second);
  return kernelCall(SYS_ppoll, &Wanted, 1, &Patience, 0) != 0;
}

/// Every signal must be blocked already, so that blocking more only tests the
/// address.
long tryToRead(uintptr_t Address) {
  return kernelCall(SYS_rt_sigprocmask, SIG_BLOCK, Address, 0,
                    sizeof(SignalSet));
}

} // namespace

long makeKernelCall(const KernelCall &Call) {
  if (const int Refusal = TheFilters.refusalOf(Call))
    return -Refusal;
  return makeProgramsCall(Call);
}

long makeProgramsCall(const KernelCall &Call) {
  const long *A = Call.Arguments;
  return rawKernelCall(Call.Number, A[0], A[1], A[2], A[3], A[4], A[5]);
}

bool threadExists(int ThreadId, int ProcessId) {
  return kernelCall(SYS_tgkill, ProcessId, ThreadId, 0) != -ESRCH;
}

uint64_t kernelClock(int Clock) {
  timespec Time = {};
  kernelCall(SYS_clock_gettime, Clock, &Time);
  return Time.tv_sec * Second + Time.tv_nsec;
}

void sleepFor(uint64_t Ns) {
  const timespec Time = toTimespec(Ns);
  kernelCall(SYS_nanosleep, &Time, 0);
}

void waitForChange(Atomic<uint32_t> &Word, uint32_t Seen, uint64_t Ns) {
  const timespec Time = toTimespec(Ns);
  kernelCall(SYS_futex, &Word, FUTEX_WAIT_PRIVATE, Seen, &Time);
}

void wakeWaiters(Atomic<uint32_t> &Word) {
  kernelCall(SYS_futex, &Word, FUTEX_WAKE_PRIVATE, INT32_MAX);
}

void KernelAction::addRestorer() {
#ifdef __x86_64__
  constexpr unsigned long HasRestorer = 0x04000000;
  Flags |= HasRestorer;
  Restorer = dwellReturnFromSignal;
#endif
}

long waitForSignal(SignalSet Wanted, uint64_t Ns, void *Info) {
  const timespec Time = toTimespec(Ns);
  return kernelCall(SYS_rt_sigtimedwait, &Wanted, Info, &Time, sizeof Wanted);
}

bool readFileStart(const char *Path, char *Buffer, size_t Size) {
  const long File =
      kernelCall(SYS_openat, AT_FDCWD, Path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
  long Length = 0;
  if (File >= 0) {
    Length = max(kernelCall(SYS_read, File, Buffer, Size - 1), 0L);
    kernelCall(SYS_close, File);
  }
  Buffer[Length] = 0;
  return Length > 0;
}

int writeAll(int File, const char *Bytes, size_t Size) {
  // A failed write can raise a signal, which the program must not receive.
  const SignalsBlocked Blocked;
  SignalSet WerePending = 0;
  kernelCall(SYS_rt_sigpending, &WerePending, sizeof WerePending);
  while (Size) {
    const long Written = kernelCall(SYS_write, File, Bytes, Size);
    if (Written == -EINTR || (Written == -EAGAIN && waitForRoom(File)))
      continue;
    if (Written <= 0) {
      const SignalSet Raised =
          (signalBit(SIGPIPE) | signalBit(SIGXFSZ)) & ~WerePending;
      waitForSignal(Raised, 0, nullptr);
      return Written ? static_cast<int>(-Written) : EIO;
    }
    Bytes += Written;
    Size -= Written;
  }
  return 0;
}

bool isReadable(const void *Start, size_t Bytes) {
  const uintptr_t First = reinterpret_cast<uintptr_t>(Start);
  const uintptr_t End = First + Bytes;
  if (!First || End < First)
    return false;
  const SignalsBlocked Blocked;
  for (uintptr_t Page = First & -SmallestPage; Page < End; Page += SmallestPage)
    if (tryToRead(min(Page + SmallestPage, End) - sizeof(SignalSet)) == -EFAULT)
      return false;
  return true;
}

bool isPageReadable(uintptr_t Address) {
  return !tryToRead((Address | (SmallestPage - 1)) + 1 - sizeof(SignalSet));
}

SignalsBlocked::SignalsBlocked() {
  kernelCall(SYS_rt_sigprocmask, SIG_SETMASK, &AllSignals, &Before,
             sizeof Before);
}

SignalsBlocked::~SignalsBlocked() {
  kernelCall(SYS_rt_sigprocmask, SIG_SETMASK, &Before, 0, sizeof Before);
}

} // namespace dwell
