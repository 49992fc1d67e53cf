// Puts dwell's stand-ins before those functions of libc and liburing that would
// show its signals, be disturbed by them, or end the process without a dump.
// They serve all code, profiled or not, whenever it is loaded.

#ifndef DWELL_RT_PROCESS_STANDINS_H
#define DWELL_RT_PROCESS_STANDINS_H

#include <stdint.h>

#include "rt/abi/Probes.h"
#include "rt/process/SignalActions.h"

namespace dwell {

struct ProcessEndings {
  /// It is called before `_exit` and the `execv` family.
  void (*BeforeCall)(abi::HostCall);
  /// It is for SignalActions::takeOver.
  void (*BeforeDeath)(int Signal, bool IsCertain);
};

/// If some code could reach a signal's action past the stand-ins, this turns
/// off all of dwell's use of signals in TheSettings. It must come before the
/// samples are set up.
void installStandIns(ProcessEndings ToCall);

/// For an object that holds \p Address, between its relocation and its
/// constructors.
void noteLoadedObject(uintptr_t Address);
/// The same for all that were loaded before the runtime started.
void noteLoadedObjects();

} // namespace dwell

#endif
