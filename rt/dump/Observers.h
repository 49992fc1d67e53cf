// Serves the observers that follow this process, as rt/abi/Requests.h lays
// down. An observer that gets no file tells its user so, and the program is
// told nothing. What writes or forgets needs the ProfileLock, or a process with
// one thread.

#ifndef DWELL_RT_DUMP_OBSERVERS_H
#define DWELL_RT_DUMP_OBSERVERS_H

#include "rt/abi/Requests.h"
#include "rt/dump/DumpWriter.h"

namespace dwell {

/// Only the helper may call this.
bool isRecorded();

void serveObserver(const abi::Request &Asked);

/// Gives each observer a dump of a process that is about to leave.
void giveObserversLastDump(DumpReason Why);

/// For a forked child, whom its parent's observers follow too.
void announceBirth();

/// Forgets the observers that have ended without saying so.
void forgetEndedObservers();

} // namespace dwell

#endif
