// What a process tells `dwell run`, as rt/abi/Requests.h lays down. Without
// that command it makes no system call. Needs the ProfileLock, or a process
// with one thread.

#ifndef DWELL_RT_DUMP_RUNINBOX_H
#define DWELL_RT_DUMP_RUNINBOX_H

#include "rt/dump/DumpWriter.h"

namespace dwell {

/// Says that a profiled program has started, so that `dwell run` can miss its
/// dump. A plain process says nothing, until it is plain no more.
void tellRunOfStart();

/// \p Error is 0 or an errno value.
void tellRunOfSave(int Error);

/// Hands over a dump for `dwell run` to put in its place. Returns 0 or an errno
/// value.
int giveRunDump(DumpReason Why);

/// Whether `dwell run` started this very process.
bool isFirstOfRun();
/// Whether it has handed over a dump.
bool hasGivenRunDump();

/// For a forked child, which must leave its parent's note alone.
void forgetNoteToRun();

} // namespace dwell

#endif
