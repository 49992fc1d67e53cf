// Functions that are written in assembly, in a file for each processor.

#ifndef DWELL_RT_SUPPORT_MACHINE_H
#define DWELL_RT_SUPPORT_MACHINE_H

#include "rt/support/Atomic.h"

extern "C" {

/// Calls \p Function and restores the vector registers afterwards. A probed
/// function may have live values there. The runtime's own code never uses those
/// registers, but libc does.
void dwellCallSavingVectors(void (*Function)(void *), void *Argument);

/// Calls \p Function on another stack. \p Top must be a multiple of 16.
void dwellCallOnStack(void (*Function)(void *), void *Argument, uintptr_t Top);

/// The clone system call. The new thread runs \p Body and exits. Returns its id
/// or a negated errno value.
long dwellClone(unsigned long Flags, void *StackTop, void *ThreadPointer,
                void (*Body)());

#ifdef __x86_64__
/// The address to which a handler returns, if libc did not install it.
void dwellReturnFromSignal();
#endif
}

#endif
