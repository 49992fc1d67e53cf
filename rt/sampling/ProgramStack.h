// The program's own alternate signal stack, in whose place the kernel holds
// dwell's. threads/SignalStack.h says why.

#ifndef DWELL_RT_SAMPLING_PROGRAMSTACK_H
#define DWELL_RT_SAMPLING_PROGRAMSTACK_H

#include <signal.h>

#include "rt/support/Kernel.h"

namespace dwell {

/// Does what sigaltstack would without dwell. Returns 0 or an errno value.
int changeProgramStack(const stack_t *New, stack_t *Old);

/// For a handler of dwell's. It calls \p Handler on the stack that the kernel
/// would have chosen for it, with no samples while that is the program's.
void callOnProgramStack(SignalHandler *Handler, int Signal, siginfo_t *Cause,
                        void *Interrupted);

} // namespace dwell

#endif
