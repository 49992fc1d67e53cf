// Notes in a thread's samples what its stack held.

#ifndef DWELL_RT_SAMPLING_STACKSAMPLES_H
#define DWELL_RT_SAMPLING_STACKSAMPLES_H

#include "rt/sampling/Unwinder.h"

namespace dwell {

/// The CPU time that one sample stands for.
struct SampledTime {
  uint64_t UserNs, KernelNs;
  /// What the kernel was doing.
  SampleKind KernelKind;
};

/// For the handler of samples, which found \p Context current and unwound
/// \p Found. Returns the row
/// of the running function if \p Context has called it and it is not current.
Row *recordSample(Thread &Self, Row &Context, const Stack &Found,
                  SampledTime Time);

/// For a thread whose stretch in \p Context has just ended, after it was
/// blocked for \p Ns. Only some short waits are unwound, and each stands for
/// several. Returns whether this one was.
bool recordWait(Thread &Self, Row &Context, uint64_t Ns);

} // namespace dwell

#endif
