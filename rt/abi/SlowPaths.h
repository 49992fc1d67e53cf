// Calls the slow paths as compiled probes do, for code that plays the
// compiler's part by hand: calibration, tests and benchmarks.

#ifndef DWELL_RT_ABI_SLOWPATHS_H
#define DWELL_RT_ABI_SLOWPATHS_H

#include "rt/abi/Probes.h"

#ifdef __x86_64__
/// Assembly for one call, in the convention that Symbols.h gives.
#define DWELL_SLOW_CALL(Symbol)                                                \
  "lea -" DWELL_SYMBOL_NAME(DWELL_RED_ZONE) "(%%rsp), %%rsp\n\t"               \
                                            "call *" DWELL_SYMBOL_NAME(        \
                                                Symbol) "@GOTPCREL(%%rip)"
#else
extern "C" {
dwell::abi::Windows DWELL_START(const dwell::abi::SiteRecord *);
dwell::abi::Windows DWELL_FINISH(void *);
}
#endif

namespace dwell::abi {

/// Returns the caller's window.
[[gnu::always_inline]] inline void *startSlowly(const SiteRecord &Record) {
#ifdef __x86_64__
  register const void *R11 asm("r11") = &Record;
  asm volatile(DWELL_SLOW_CALL(DWELL_START) : "+r"(R11) : : "r10", "memory");
  return const_cast<void *>(R11);
#else
  return DWELL_START(&Record).Caller;
#endif
}

[[gnu::always_inline]] inline void finishSlowly(void *Caller) {
#ifdef __x86_64__
  register void *R11 asm("r11") = Caller;
  asm volatile(DWELL_SLOW_CALL(DWELL_FINISH) : "+r"(R11) : : "r10", "memory");
#else
  DWELL_FINISH(Caller);
#endif
}

} // namespace dwell::abi

#endif
