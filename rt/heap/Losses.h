// What the recorder could not record.

#ifndef DWELL_RT_HEAP_LOSSES_H
#define DWELL_RT_HEAP_LOSSES_H

#include "rt/support/Atomic.h"

namespace dwell::heap {

inline Atomic<bool> RanOutOfMemory;
/// Whether the process's calls of malloc go to another definition.
inline Atomic<bool> IsBypassed;
inline Atomic<bool> WasToldOfImpossibleBlock;

} // namespace dwell::heap

#endif
