// Notes in a thread's samples what its stack held.

#ifndef DWELL_RT_SAMPLING_STACKSAMPLES_H
#define DWELL_RT_SAMPLING_STACKSAMPLES_H

#include "rt/sampling/Unwinder.h"

namespace dwell {

/// One unwind stands for at least this much waiting. It is the usual gap
/// between two samples, so waits cost no more than running does.
inline constexpr uint64_t WaitPerUnwindNs = 4 * Millisecond;

/// The CPU time that one sample stands for.
struct RunningTime {
  uint64_t UserNs, KernelNs;
  /// What the kernel was doing.
  SampleKind KernelKind;
};

/// For the handler of samples, which found \p Context current and unwound
/// \p Found. Returns the row whose time it is, if that is another: one that
/// \p Context has called and that is not current, or its sampled path.
Row *recordSample(Thread &Self, Row &Context, const Stack &Found,
                  RunningTime Time);

/// Does threads/Stretches.h's sampleWait. Only some short waits are unwound,
/// and each then stands for several.
Row *recordWait(Thread &Self, Row &Context, SampleKind Kind, uint64_t Ns);

} // namespace dwell

#endif
