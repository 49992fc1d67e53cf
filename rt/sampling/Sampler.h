// Samples. Each thread has a timer on its own CPU clock, and the timer's signal
// handler notes the interrupted instruction and the current context. The kernel
// sends that signal only on the way back to the program, so it interrupts no
// system call.

#ifndef DWELL_RT_SAMPLING_SAMPLER_H
#define DWELL_RT_SAMPLING_SAMPLER_H

#include <signal.h>
#include <ucontext.h>

#include "rt/threads/Thread.h"

namespace dwell {

/// Installs the handler, or sets Settings::WhyNoSamples. It must come before
/// the first thread is attached. The handler calls \p Attach on a thread that
/// the ThreadFinder has invited.
void setUpSamples(void (*Attach)(ucontext_t &Interrupted));

/// Whether the known seccomp filters let the handler work and return.
bool sandboxAllowsSamples();

/// For the thread itself, with its signals blocked. \p HasStack says whether
/// dwell's alternate stack is installed.
void startSamples(Thread &Self, bool HasStack);
// Any thread of the process may call these two.
/// Starts the samples of a thread whose timer was put off.
void startAwaitedSamples(Thread &Sampled);
void stopSamples(Thread &Sampled);

/// For a thread whose alternate stack cannot be dwell's.
void stopSamplesForStack(Thread &Self);

/// Stops the samples of all threads, or starts those that this stopped.
void stopAllSamples();
void restartAllSamples();

/// From now on, timers count only the time in the program's own code. Their
/// signals then never come inside a system call, and the kernel's work has no
/// samples. It is for a process whose waits on an io_uring dwell cannot see.
void avoidKernelSamples();

/// Stops the calling thread's timer for as long as it lives.
class SamplesPaused {
public:
  /// It does nothing if \p Self is null. The thread's stack pointer must stay
  /// from \p Low to \p High meanwhile. The CPU time in the pause becomes one
  /// sample at \p Address, or none if that is 0.
  SamplesPaused(Thread *Self, uintptr_t Low, uintptr_t High,
                uintptr_t Address = 0);
  ~SamplesPaused();
  SamplesPaused(const SamplesPaused &) = delete;
  SamplesPaused &operator=(const SamplesPaused &) = delete;

  /// Ends a pause that the calling thread has left by a jump or an exception.
  static void endIfLeft();

private:
  Thread *Self;
  stack_t Outer;
  uintptr_t Address;
};

/// For a forked child, which inherits no timers. \p Self may be null.
void restartSamplesInChild(Thread *Self);

} // namespace dwell

#endif
