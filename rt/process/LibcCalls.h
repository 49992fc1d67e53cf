// The stand-ins for those functions of libc that end the process, start a
// thread or a process, or give up a right. They tell the runtime of calls in
// any code, where the pass can report only those in profiled code.

#ifndef DWELL_RT_PROCESS_LIBCCALLS_H
#define DWELL_RT_PROCESS_LIBCCALLS_H

#include "rt/support/Imports.h"

namespace dwell {

Redirections libcCalls();

} // namespace dwell

#endif
