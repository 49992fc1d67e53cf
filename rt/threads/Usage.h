// What the kernel knows of a thread.

#ifndef DWELL_RT_THREADS_USAGE_H
#define DWELL_RT_THREADS_USAGE_H

#include "rt/support/Text.h"

namespace dwell {

struct Usage {
  uint64_t CpuNs = 0;
  /// Time that it was ready to run and had no core.
  uint64_t NoCoreNs = 0;
};

Usage usageOf(int ThreadId);
/// The same, for a caller that has just read the thread's CPU clock.
Usage usageOf(int ThreadId, uint64_t CpuNs);

/// How often a thread has left its core, for each of the two reasons.
struct Switches {
  uint64_t Blocks, Preemptions;
};

Switches ownSwitches();
/// Leaves \p Counted alone without /proc.
void readSwitches(int ThreadId, Switches &Counted);

/// Whether the thread is asleep in the kernel now. It is false for one that
/// only lacks a core, and where /proc is missing.
bool isBlocked(int ThreadId);

using ThreadName = FixedText<17>;

/// Leaves \p Name alone if the name cannot be read.
void readThreadName(int ThreadId, ThreadName &Name);
void readOwnName(ThreadName &Name);

} // namespace dwell

#endif
