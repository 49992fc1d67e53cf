// The stand-in for libc's syscall; see SystemCalls.h.

#include "rt/process/WatchedCalls.inc"
#include "rt/support/Assembly.inc"

  .hidden dwellSyscall
  function dwellSyscall
  .irp number, DWELL_WATCHED_CALLS
  cmp $\number, %edi
  je dwellWatchedSyscall
  .endr
  mov %rdi, %rax
  mov %rsi, %rdi
  mov %rdx, %rsi
  mov %rcx, %rdx
  mov %r8, %r10
  mov %r9, %r8
  mov 8(%rsp), %r9
  syscall
  cmp $-4095, %rax
  jae 1f
  ret
1:
  mov %rax, %rdi
  jmp dwellSyscallResult
  end dwellSyscall
