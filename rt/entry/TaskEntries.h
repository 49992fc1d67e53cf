// What the primary copy of the runtime does for tasks and coroutines.

#ifndef DWELL_RT_ENTRY_TASKENTRIES_H
#define DWELL_RT_ENTRY_TASKENTRIES_H

#include "rt/abi/Coroutines.h"

namespace dwell {

extern const abi::TaskEntryPoints OwnTaskEntryPoints;

/// Ends the activation that \p Call stands for, if it is of dwell_task_enter.
/// Returns null, or else the window that is still to be restored.
void *finishTask(void *Call);

} // namespace dwell

#endif
