// The slow path by which code of --dwell-count=work finds its counters.

#ifndef DWELL_RT_THREADS_FINDTALLY_H
#define DWELL_RT_THREADS_FINDTALLY_H

#include "rt/threads/Thread.h"

namespace dwell {

/// Returns the calling thread's tally for \p Compiled in the context of
/// \p Given, or in the current one if that is null. If there can be none, it
/// notes the loss and returns the map's spare. \p Self may be null.
abi::Tally &findTally(Thread *Self, const abi::WorkMap &Compiled, void *Given);

} // namespace dwell

#endif
