// Puts a dump in its place whole, or not at all. Needs the ProfileLock.

#ifndef DWELL_RT_DUMP_DUMPFILE_H
#define DWELL_RT_DUMP_DUMPFILE_H

#include "rt/dump/DumpWriter.h"
#include "rt/support/Text.h"

namespace dwell {

/// It is called at the start, before the program can change its root. It
/// chooses a suffixed name if a running process's dump has the wanted one,
/// since that process may have ended by the first save.
void setUpDumpFile();

// Both return 0 or an errno value.

/// To DWELL_OUT, or beside it if another's file is there. If the process may
/// not write there, to `dwell run` or else to a spare folder. A plain
/// process hands its dump to `dwell run`.
int saveDump(DumpReason Why);
/// To a path that the program chose, whatever is there, unless that is another
/// user's in a shared folder.
int saveDumpAs(Text Pattern);

/// Whether the program's seccomp filters allow the calls that a save needs.
bool sandboxAllowsDumps();

/// Says on standard error if the last saveDump, which returned \p Error,
/// failed, went elsewhere or lacked memory. A process complains only once.
void complainOfLastSave(int Error);

/// For a forked child, which must not take over its parent's file.
void forgetDumpFile();

} // namespace dwell

#endif
