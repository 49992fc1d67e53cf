// Serves the recorders that follow this process, as rt/abi/Requests.h lays
// down. A recorder that gets no file tells its user so, and the program is told
// nothing. What writes or forgets needs the ProfileLock, or a process with one
// thread.

#ifndef DWELL_RT_DUMP_RECORDERS_H
#define DWELL_RT_DUMP_RECORDERS_H

#include "rt/abi/Requests.h"
#include "rt/dump/DumpWriter.h"

namespace dwell {

/// Only the helper may call this.
bool isRecorded();

void serveRecorder(const abi::Request &Asked);

/// Gives each recorder a dump of a process that is about to leave.
void giveRecordersLastDump(DumpReason Why);

/// For a forked child, whom its parent's recorders follow too.
void announceBirth();

/// Forgets the recorders that have ended without saying so.
void forgetEndedRecorders();

} // namespace dwell

#endif
