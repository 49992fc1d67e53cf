// Keeps samples from ending a wait on an io_uring early. It is the one system
// call in which the kernel sends a CPU timer's signal, and not on the way back
// to the program.

#ifndef DWELL_RT_SAMPLING_RINGWAITS_H
#define DWELL_RT_SAMPLING_RINGWAITS_H

#include "rt/support/Kernel.h"
#include "rt/support/LoadedObject.h"

namespace dwell {

/// Makes the program's io_uring_enter, and returns the kernel's result. \p From
/// is the address to which the program's call returns.
/// \p Call must be a variable of the function that the program called.
long enterRing(const KernelCall &Call, uintptr_t From);

/// liburing makes its system calls itself. If \p Object is its shared library,
/// this puts stand-ins before the functions that wait. If it holds a copy of
/// liburing in another way, the process avoids samples in the kernel.
void watchRingWaits(const LoadedObject &Object);

} // namespace dwell

#endif
