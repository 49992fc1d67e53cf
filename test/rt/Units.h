// Short names for times in nanoseconds, so that a test's figures fit its lines.

#ifndef DWELL_TEST_RT_UNITS_H
#define DWELL_TEST_RT_UNITS_H

#include <cstdint>

namespace dwell {

inline constexpr uint64_t Us = 1000, Ms = 1000 * Us;

} // namespace dwell

#endif
