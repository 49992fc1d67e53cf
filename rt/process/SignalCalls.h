// Stand-ins for libc's functions that set or report a signal's action or the
// alternate stack. Each does what libc's would without dwell.

#ifndef DWELL_RT_PROCESS_SIGNALCALLS_H
#define DWELL_RT_PROCESS_SIGNALCALLS_H

#include <signal.h>

extern "C" {

int dwellSigaction(int Signal, const struct sigaction *New,
                   struct sigaction *Old);
sighandler_t dwellSignal(int Signal, sighandler_t Handler);
sighandler_t dwellSysvSignal(int Signal, sighandler_t Handler);
sighandler_t dwellSigset(int Signal, sighandler_t Handler);
int dwellSiginterrupt(int Signal, int Interrupts);
int dwellSigaltstack(const stack_t *New, stack_t *Old);
}

#endif
