// The stand-in for libc's syscall; see SystemCalls.h.

#include "rt/process/WatchedCalls.inc"
#include "rt/support/Assembly.inc"

  .hidden dwellSyscall
  function dwellSyscall
  .irp number, DWELL_WATCHED_CALLS
  cmp w0, \number
  b.eq 2f
  .endr
  mov w8, w0
  mov x0, x1
  mov x1, x2
  mov x2, x3
  mov x3, x4
  mov x4, x5
  mov x5, x6
  svc 0
  cmn x0, 4095
  b.cs 1f
  ret
1:
  b dwellSyscallResult
2:
  b dwellWatchedSyscall
  end dwellSyscall
