// Catches the calls by which unprofiled code ends a process without running its
// exit handlers, as Python's workers do.
//
// The pass reports such calls in profiled code. For other code, the runtime
// changes the words through which each loaded object calls libc. That is a
// change to the host, so it is made only for a run that asks for it by
// DWELL_RUN.

#ifndef DWELL_RT_PROCESS_UNPROFILEDENDINGS_H
#define DWELL_RT_PROCESS_UNPROFILEDENDINGS_H

#include "rt/abi/Probes.h"

namespace dwell {

/// Makes `_exit`, `_Exit` and the `execv` family call \p Before first. It calls
/// the loader, so it must not be called from a probe.
void watchUnprofiledEndings(void (*Before)(abi::HostCall));

/// Does the same for the objects that were loaded since, if no other thread can
/// be loading one. It does nothing unless watchUnprofiledEndings was called.
void watchNewObjects();

} // namespace dwell

#endif
