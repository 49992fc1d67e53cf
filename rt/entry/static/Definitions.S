// libdwell-signals.a, which gives the stand-ins libc's names in a static
// program. It comes after the program's own files and libraries in the link, and
// each definition is weak, so any of theirs takes precedence.

#include "rt/support/Assembly.inc"

// The names of one line have one address.
.macro define stand_in, names:vararg
  .irp name, \names
  .weak \name
  .type \name, %function
\name:
  .endr
  .cfi_startproc
#ifdef __x86_64__
  _CET_ENDBR
  jmp \stand_in
#else
  hint 34
  b \stand_in
#endif
  .cfi_endproc
.endm

  .hidden dwellStaticSigaction, dwellLibcSigaction
  define dwellSigaction, dwellStaticSigaction, sigaction
  define dwellSignal, signal, bsd_signal, ssignal
  define dwellSysvSignal, sysv_signal, __sysv_signal
  define dwellSigset, sigset
  define dwellSiginterrupt, siginterrupt
  define dwellSigaltstack, sigaltstack
  define dwellSyscall, syscall
  define __sigaction, dwellLibcSigaction
