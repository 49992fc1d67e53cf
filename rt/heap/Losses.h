// What the recorder could not record.

#ifndef DWELL_RT_HEAP_LOSSES_H
#define DWELL_RT_HEAP_LOSSES_H

#include <link.h>
#include <stddef.h>

#include "rt/support/Atomic.h"

namespace dwell::heap {

inline Atomic<bool> RanOutOfMemory;
/// Whether the process's calls of malloc go to another definition.
inline Atomic<bool> IsBypassed;
/// Whether some calls of an object could not be led along a route.
inline Atomic<bool> MissesAnObject;
/// The last of the objects with which the process started, until a later one is
/// joined. Not every process tells the recorder of those.
inline Atomic<const link_map *> LastJoinedObject;
/// A function that was called, and whose effect is not recorded.
inline Atomic<const char *> UnfollowedFunction;
inline Atomic<bool> WasToldOfImpossibleBlock;

/// For a malloc that is linked into the program, and that the linker has
/// wrapped.
void noteLinkedMalloc(void *(*Malloc)(size_t));

/// See abi::HeapRecorder::ForEachWarning.
void describeLosses(void (*Visit)(const char *Words, void *), void *Argument);

} // namespace dwell::heap

#endif
