// The point at which a thread began the dump that ends its program. The time
// after it is the runtime's, so neither a tick nor the dump gives it to a row.

#ifndef DWELL_RT_THREADS_ENDING_H
#define DWELL_RT_THREADS_ENDING_H

#include "rt/support/Atomic.h"

namespace dwell {

/// Only the thread itself writes it. Zeroed memory is a thread that goes on.
struct Ending {
  /// It is 0 unless the thread is writing such a dump.
  Atomic<uint64_t> Cycles;
  /// The wait in the stretch that was open then. It is stored first.
  Atomic<uint64_t> WaitedNs;
};

} // namespace dwell

#endif
