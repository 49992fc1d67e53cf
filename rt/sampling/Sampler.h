// Samples. Each thread has a timer on its own CPU clock, and the timer's signal
// handler notes the interrupted instruction and the current context. The kernel
// sends that signal only on the way back to the program, so it interrupts no
// system call.

#ifndef DWELL_RT_SAMPLING_SAMPLER_H
#define DWELL_RT_SAMPLING_SAMPLER_H

#include <signal.h>

#include "rt/threads/Thread.h"

namespace dwell {

/// Installs the handler, or sets Settings::WhyNoSamples. It must come before
/// the first thread is attached.
void setUpSamples();

/// Whether the known seccomp filters let the handler work and return.
bool sandboxAllowsSamples();

/// For the thread itself, with its signals blocked.
void startSamples(Thread &Self);
/// The same, for a thread that has run since its first probe.
void resumeSamples(Thread &Self);
// Any thread of the process may call these two.
/// Starts the samples of a thread whose timer was put off.
void startAwaitedSamples(Thread &Sampled);
void stopSamples(Thread &Sampled);

/// Stops the calling thread's samples if the program is about to give it an
/// alternate stack on which a sample could overflow the program's own handler.
/// Afterwards would be too late: the kernel kills a process whose signal does
/// not fit. \p Wanted may be any address.
void expectSignalStack(Thread &Self, const stack_t *Wanted);

/// For a forked child, which inherits no timers. \p Self may be null.
void restartSamplesInChild(Thread *Self);

} // namespace dwell

#endif
