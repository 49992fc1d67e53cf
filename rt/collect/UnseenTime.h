// The CPU time that the kernel counts for the process and that no Thread has:
// that of threads which ended before they were found or cannot be attached, and
// what attached ones used before their start or after their end. dwell's own
// thread has no part in it.

#ifndef DWELL_RT_COLLECT_UNSEENTIME_H
#define DWELL_RT_COLLECT_UNSEENTIME_H

#include <stdint.h>

namespace dwell {

/// The name of the sum of ended threads that holds this time.
inline constexpr char UnseenThreads[] = "(unseen threads)";

/// What the program's threads have used in the measured time.
uint64_t measuredCpuNs();

/// For the start of the process, and for a reset.
void restartCpuTime();
/// For a forked child, whose CPU clock has begun at 0.
void restartCpuTimeInChild();
/// It comes after the stopwatch has been paused or resumed.
void noteCpuTimeAtPause();

/// Brings the sum up to date. It needs the ProfileLock.
void sumUnseenTime();

} // namespace dwell

#endif
