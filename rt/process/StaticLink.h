// A static program has no tables to redirect. It is linked with
// libdwell-signals.a, which defines libc's names for the stand-ins, and these
// two.

#ifndef DWELL_RT_PROCESS_STATICLINK_H
#define DWELL_RT_PROCESS_STATICLINK_H

#include <signal.h>

extern "C" {

/// It has the address of `sigaction`, unless the link took another definition.
[[gnu::weak, gnu::visibility("hidden")]] int
dwellStaticSigaction(int, const struct sigaction *, struct sigaction *);
/// libc's own function.
[[gnu::weak, gnu::visibility("hidden")]] int
dwellLibcSigaction(int, const struct sigaction *, struct sigaction *);
}

#endif
