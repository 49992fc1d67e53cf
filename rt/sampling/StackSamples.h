// Notes in a thread's samples what its stack held.

#ifndef DWELL_RT_SAMPLING_STACKSAMPLES_H
#define DWELL_RT_SAMPLING_STACKSAMPLES_H

#include <ucontext.h>

#include "rt/threads/Thread.h"

namespace dwell {

/// The CPU time that one sample stands for.
struct SampledTime {
  uint64_t UserNs, KernelNs;
  /// What the kernel was doing.
  SampleKind KernelKind;
};

/// For the handler of samples, which found \p Context current. Returns the row
/// of the running function if \p Context has called it and it is not current.
Row *recordSample(Thread &Self, Row &Context, const ucontext_t &Interrupted,
                  SampledTime Time);

} // namespace dwell

#endif
