// Puts dwell's stand-ins before those functions of libc and liburing that would
// show its signals or be disturbed by them, and before those of LibcCalls.h.
// They serve all code, profiled or not, whenever it is loaded.

#ifndef DWELL_RT_PROCESS_STANDINS_H
#define DWELL_RT_PROCESS_STANDINS_H

#include <stdint.h>

namespace dwell {

/// If some code could reach a signal's action past the stand-ins, this turns
/// off all of dwell's use of signals in TheSettings. It must come before the
/// samples are set up. \p BeforeDeath is for SignalActions::takeOver.
void installStandIns(void (*BeforeDeath)(int Signal, bool IsCertain));

/// Whether any loaded object was linked with the runtime.
bool hasProfiledObject();

/// For an object that holds \p Address, between its relocation and its
/// constructors.
void noteLoadedObject(uintptr_t Address);
/// The same for all that were loaded before the runtime started.
void noteLoadedObjects();

} // namespace dwell

#endif
