// dwell_snapshot: each function's figures, summed over contexts and threads.

#ifndef DWELL_RT_COLLECT_SNAPSHOT_H
#define DWELL_RT_COLLECT_SNAPSHOT_H

#include "rt/include/dwell.h"

namespace dwell {

/// Null if memory ran out. Takes the ProfileLock.
dwell_profile *takeSnapshot(bool IncludeUnused);
void freeSnapshot(dwell_profile *Profile);

} // namespace dwell

#endif
