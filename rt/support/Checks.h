// Checks of the runtime's own contracts. Only the tests' builds of the runtime
// define DWELL_CHECKS. In any other a check is compiled, and never run.

#ifndef DWELL_RT_SUPPORT_CHECKS_H
#define DWELL_RT_SUPPORT_CHECKS_H

#include "rt/support/Kernel.h"

#ifdef DWELL_CHECKS
#define DWELL_CHECK(Condition)                                                 \
  ((Condition) ? void() : dwell::failCheck(__FILE__ ": " #Condition "\n"))
#else
#define DWELL_CHECK(Condition) static_cast<void>(sizeof(!(Condition)))
#endif

namespace dwell {

/// Prints \p Contract, and kills the process in a way that no handler sees.
template <size_t Size> void failCheck(const char (&Contract)[Size]) {
  static constexpr char Start[] = "dwell: broken contract in ";
  writeAll(2, Start, sizeof Start - 1);
  writeAll(2, Contract, Size - 1);
  kernelCall(SYS_kill, processId(), SIGKILL);
}

/// It is true as well if a filter forbids the question.
inline bool areSignalsBlocked() {
  SignalSet Blocked = AllSignals;
  kernelCall(SYS_rt_sigprocmask, SIG_BLOCK, 0, &Blocked, sizeof Blocked);
  // libc keeps its own two signals, which follow these, out of some masks.
  constexpr SignalSet Standard = signalBit(32) - 1;
  return ((Blocked | signalBit(SIGKILL) | signalBit(SIGSTOP)) & Standard) ==
         Standard;
}

} // namespace dwell

#endif
