// System calls made directly. libc's wrappers would set errno, act as
// cancellation points, use vector registers, and might be the program's own
// profiled functions; and the helper thread has no libc state at all.

#ifndef DWELL_RT_SUPPORT_KERNEL_H
#define DWELL_RT_SUPPORT_KERNEL_H

#include <signal.h>
#include <stddef.h>
#include <stdint.h>
#include <sys/syscall.h>
#include <time.h>

#include "rt/support/Atomic.h"

namespace dwell {

struct KernelCall {
  long Number;
  long Arguments[6];
};

/// Makes the call, unless a seccomp filter that dwell knows of forbids it. It
/// then fails as if the kernel had refused it.
long makeKernelCall(const KernelCall &Call);

/// Makes a call that the program itself asked for, whatever its filters say.
long makeProgramsCall(const KernelCall &Call);

/// Returns the call's result, or a negated errno value.
template <class... Types> long kernelCall(long Number, Types... Arguments) {
  return makeKernelCall({Number, {(long)Arguments...}});
}

inline int processId() { return static_cast<int>(kernelCall(SYS_getpid)); }
inline int threadId() { return static_cast<int>(kernelCall(SYS_gettid)); }
bool threadExists(int ThreadId, int ProcessId = processId());

inline constexpr uint64_t Millisecond = 1'000'000;
inline constexpr uint64_t Second = 1000 * Millisecond;

inline timespec toTimespec(uint64_t Ns) {
  return {static_cast<time_t>(Ns / Second), static_cast<long>(Ns % Second)};
}

/// Reads one of the kernel's clocks, in nanoseconds; 0 if there is no such
/// clock.
uint64_t kernelClock(int Clock);
void sleepFor(uint64_t Ns);

/// The kernel's three clocks of one thread's CPU time. The first two usually
/// advance only at its timer interrupt, by the time since the one before.
enum class CpuClock : uint8_t { UserAndKernel, User, Exact };

/// The id of a thread's CPU clock, as pthread_getcpuclockid makes it. Only
/// threads of the same process can read it.
constexpr int cpuClockOf(int ThreadId, CpuClock Which = CpuClock::Exact) {
  constexpr unsigned PerThread = 4;
  return static_cast<int>(~static_cast<unsigned>(ThreadId) << 3 | PerThread |
                          unsigned(Which));
}

/// Sleeps for at most \p Ns while \p Word holds \p Seen.
void waitForChange(Atomic<uint32_t> &Word, uint32_t Seen, uint64_t Ns);
void wakeWaiters(Atomic<uint32_t> &Word);

/// Reads the start of a file and ends it with a zero. Returns false if the file
/// is missing or empty.
bool readFileStart(const char *Path, char *Buffer, size_t Size);

/// Writes all \p Size bytes. Returns 0 or an errno value.
int writeAll(int File, const char *Bytes, size_t Size);

/// Whether the kernel can read a request of the program's, which may lie at any
/// address. \p Bytes must be 8 or more. If a filter forbids the test, only null
/// counts as unreadable.
bool isReadable(const void *Start, size_t Bytes);

/// Whether the page that holds \p Address is sure to be readable just now. The
/// caller's signals must be blocked.
bool isPageReadable(uintptr_t Address);

/// A set of signals, in the kernel's layout.
using SignalSet = uint64_t;
inline constexpr SignalSet AllSignals = ~SignalSet{0};
constexpr SignalSet signalBit(int Signal) {
  return SignalSet{1} << (Signal - 1);
}

using SignalHandler = void(int, siginfo_t *, void *);

/// The kernel's layout of a sigaction, on both supported processors.
struct KernelAction {
  SignalHandler *Handler;
  unsigned long Flags;
  void (*Restorer)();
  SignalSet Mask;

  bool isDefault() const { return !Handler; }
  bool isIgnored() const {
    return reinterpret_cast<void *>(Handler) ==
           reinterpret_cast<void *>(SIG_IGN);
  }

  /// Names the code to which a handler returns, where the processor needs that.
  /// libc does the same for the actions that it is given.
  void addRestorer();
};

/// Takes one of the signals \p Wanted, which must be blocked, and waits at most
/// \p Ns for it. Returns its number, or a negated errno value. \p Info may be
/// null, and otherwise gets its siginfo_t.
long waitForSignal(SignalSet Wanted, uint64_t Ns, void *Info);

/// Blocks all of this thread's signals for as long as it lives.
class SignalsBlocked {
public:
  SignalsBlocked();
  ~SignalsBlocked();
  SignalsBlocked(const SignalsBlocked &) = delete;
  SignalsBlocked &operator=(const SignalsBlocked &) = delete;

  /// Leaves \p Signal out of the mask that is put back.
  void unblockAtEnd(int Signal) { Before &= ~signalBit(Signal); }

private:
  SignalSet Before = 0;
};

} // namespace dwell

#endif
