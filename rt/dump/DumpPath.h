// Where a dump goes, and whose place it may take.

#ifndef DWELL_RT_DUMP_DUMPPATH_H
#define DWELL_RT_DUMP_DUMPPATH_H

#include "rt/base/Identity.h"

namespace dwell {

/// Appends \p Pattern with %e, %p, %h, %r and %% filled in. Returns whether it
/// holds the process id.
bool expandPattern(Text Pattern, const Identity &Self, int Rank, Path &Out);

/// Turns "a.dwell" into "a.PID.dwell" for attempt 1, "a.PID-2.dwell" for 2.
void addSuffix(Path &Name, int ProcessId, uint64_t Attempt);

/// Whether a file that starts with \p Head may be replaced: it is no dump, or
/// this process wrote it, or its process ended before this one began. The last
/// is not enough for a name that \p HasId, since jobs in containers share ids.
bool mayReplace(Text Head, const Identity &Self, bool HasId);

} // namespace dwell

#endif
