// How samples divide a row's CPU time, for both the reader and dwell_snapshot.

#ifndef DWELL_RT_ABI_SAMPLESCALE_H
#define DWELL_RT_ABI_SAMPLESCALE_H

#include <stdint.h>

namespace dwell {

/// A sample's time is scaled up by at most this factor to fill its row. More is
/// needed only where samples are missing, and that time stays the row's.
inline constexpr uint64_t LargestSampleScale = 3;

} // namespace dwell

#endif
