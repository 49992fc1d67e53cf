// Finds the instruction from which each context on a stack was called.
//
// The contexts are the truth, and the frames only add those addresses. The two
// differ: recursion is folded in the tree, an external or an inlined function
// has a row and no frame, and a stack may be cut short.

#ifndef DWELL_RT_SAMPLING_CALLSAMPLES_H
#define DWELL_RT_SAMPLING_CALLSAMPLES_H

#include "rt/sampling/Unwinder.h"

namespace dwell {

/// What one unwind stands for.
struct CallTime {
  SampleKind Kind;
  uint64_t Count, Ns;
  /// The path of phases that it lies in.
  const Site *Phase;
};

/// Adds a call sample for each row at or above \p Context whose function is
/// first on the stack there, with no address where \p Found has none. Each
/// further address at which a recursion goes on gets one too.
void addCallSamples(Thread &Self, Row &Context, const Stack &Found,
                    CallTime Time);

} // namespace dwell

#endif
