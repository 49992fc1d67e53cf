// What has to be written in assembly: machine/ has a file for each processor.

#ifndef DWELL_RT_SUPPORT_MACHINE_H
#define DWELL_RT_SUPPORT_MACHINE_H

#include "rt/support/Atomic.h"

extern "C" {

/// Calls \p Function and keeps the vector registers. The runtime never touches
/// them and a probe may have live values there, but libc is free to.
void dwellCallSavingVectors(void (*Function)(void *), void *Argument);

/// The clone system call. The new thread runs \p Body and exits. Returns its id
/// or a negated errno value.
long dwellClone(unsigned long Flags, void *StackTop, void *ThreadPointer,
                void (*Body)());
}

#endif
