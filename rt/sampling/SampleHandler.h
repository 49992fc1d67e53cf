// What one sample records. Sampler.h has the timers that bring samples about.

#ifndef DWELL_RT_SAMPLING_SAMPLEHANDLER_H
#define DWELL_RT_SAMPLING_SAMPLEHANDLER_H

#include <ucontext.h>

#include "rt/threads/Thread.h"

namespace dwell {

/// Without a long system call, two samples are never this far apart.
inline constexpr uint64_t LongestSampleGapNs = 25 * Millisecond;

SampleClock::Reading readCpuClocks(int ThreadId);

/// For the signal's handler. \p AvoidsKernel says that the timer counts only
/// the time in the program's own code.
void takeSample(Thread &Self, const ucontext_t &Interrupted, bool AvoidsKernel);

/// For a forked child, which has missed none of the samples that its parent
/// did.
void forgetMissedSamples();

} // namespace dwell

#endif
