#ifndef DWELL_RT_PROCESS_HOSTCALLS_H
#define DWELL_RT_PROCESS_HOSTCALLS_H

#include "rt/abi/Probes.h"

namespace dwell {

/// Acts on a libc call that the plugin saw the program make. Keeps errno.
void *onHostCall(abi::HostCall Call, int Number, void *Pointer);

} // namespace dwell

#endif
