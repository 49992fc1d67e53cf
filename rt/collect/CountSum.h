#ifndef DWELL_RT_COLLECT_COUNTSUM_H
#define DWELL_RT_COLLECT_COUNTSUM_H

#include <stdint.h>

namespace dwell {

/// Adds up all calls, phases, counters and allocations, far more quickly than a
/// dump is written. If the sum has not changed, only times have. It needs the
/// ProfileLock.
uint64_t sumOfCounts();

} // namespace dwell

#endif
