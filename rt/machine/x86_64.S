// The slow paths' entries, and the functions of support/Machine.h.

#include "rt/abi/Symbols.h"
#include "rt/machine/Offsets.h"
#include <asm/unistd.h>
#include <cet.h>

.macro function name
  .globl \name
  .type \name, @function
  .p2align 4
\name:
  .cfi_startproc
  _CET_ENDBR
.endm

.macro end name
  .cfi_endproc
  .size \name, . - \name
.endm

// Symbols.h gives the convention. The runtime is built without vector
// registers, so only the general ones need saving.
.macro call_runtime entry
  push %rbp
  .cfi_adjust_cfa_offset 8
  .cfi_rel_offset %rbp, 0
  mov %rsp, %rbp
  .cfi_def_cfa_register %rbp
  and $-16, %rsp
  sub $64, %rsp
  mov %rax, (%rsp)
  mov %rcx, 8(%rsp)
  mov %rdx, 16(%rsp)
  mov %rsi, 24(%rsp)
  mov %rdi, 32(%rsp)
  mov %r8, 40(%rsp)
  mov %r9, 48(%rsp)
  mov %r11, %rdi
  mov %r10, %rsi
  mov %rax, %rdx
  call \entry
  mov %rax, %r11
  mov %rdx, %r10
  mov (%rsp), %rax
  mov 8(%rsp), %rcx
  mov 16(%rsp), %rdx
  mov 24(%rsp), %rsi
  mov 32(%rsp), %rdi
  mov 40(%rsp), %r8
  mov 48(%rsp), %r9
  leave
  .cfi_def_cfa %rsp, 8
  .cfi_restore %rbp
  ret
.endm

.macro save_three
  .irp register, rax, rcx, rdx
  push %\register
  .cfi_adjust_cfa_offset 8
  .endr
.endm

.macro restore_three
  .irp register, rdx, rcx, rax
  pop %\register
  .cfi_adjust_cfa_offset -8
  .endr
.endm

// Under the precise clock every probe comes here, and saving all registers
// would cost as much as the clock does. So StartCall and FinishCall have a short
// cut for the usual case. Each does just what EntryPoints.cpp would, and goes
// there at label 9 if it has changed nothing yet.

// Leaves the Thread in rcx, if Thread::settle would do no
// more than read the cycle counter.
.macro expect_precise
  mov dwellLocals@GOTTPOFF(%rip), %rdx
  mov %fs:LOCALS_SELF(%rdx), %rcx
  test %rcx, %rcx
  jz 9f
  lea dwellEmptyWindows(%rip), %rax
  cmp %rax, %fs:LOCALS_CURRENT(%rdx)
  jne 9f
  cmpl $1, THREAD_READS(%rcx)
  jle 9f
  cmpb $0, dwellUsesCounter(%rip)
  je 9f
.endm

// ThreadClock::charge, for the parked window, which it leaves in r10. If a
// signal handler has settled the clock meanwhile, it may have changed it too.
.macro charge
  mov THREAD_STAMP(%rcx), %r10
  test $3, %r10b
  jnz 9f
  rdtsc
  shl $34, %rdx
  lea (%rdx,%rax,4), %rdx
  mov %r10, %rax
  mov THREAD_PARKED(%rcx), %r10
  cmp %rax, %rdx
  jb 9f
  cmpxchg %rdx, THREAD_STAMP(%rcx)
  jne 9f
  sub %rax, %rdx
  shr $2, %rdx
  mov WINDOW_CONTEXT(%r10), %rax
  add %rdx, ROW_CYCLES(%rax)
  incq ROW_READS(%rax)
  decl THREAD_READS(%rcx)
.endm

// Thread::enter. The empty window is made current again in case a handler has
// just started the thread ticking; the next probe then sorts that out.
.macro park window
  mov \window, THREAD_PARKED(%rcx)
  mov dwellLocals@GOTTPOFF(%rip), %rdx
  lea dwellEmptyWindows(%rip), %rax
  mov %rax, %fs:LOCALS_CURRENT(%rdx)
.endm

  .text
  .hidden dwellLocals, dwellEmptyWindows, dwellUsesCounter

  function DWELL_START
  save_three
  expect_precise
  test %r11, %r11
  jz 9f
  charge
  // Window::follow, with the offset from the record's cell. After a miss, the
  // runtime settles once more, which does no harm.
  movslq (%r11), %rax
  mov (%r11,%rax), %eax
  cmp %eax, (%r10,%rax)
  jne 9f
  incq SLOT_CALLS(%r10,%rax)
  mov %r10, %r11
  mov SLOT_CALLEE(%r10,%rax), %r10
  park %r10
  .cfi_remember_state
  restore_three
  ret
9:
  .cfi_restore_state
  restore_three
  call_runtime dwellStartSlow
  end DWELL_START

  function DWELL_FINISH
  save_three
  expect_precise
  lea THREAD_WINDOWS(%rcx), %rax
  cmp %rax, WINDOW_OWNER(%r11)
  jne 9f
  charge
  park %r11
  .cfi_remember_state
  restore_three
  ret
9:
  .cfi_restore_state
  restore_three
  call_runtime dwellFinishSlow
  end DWELL_FINISH

  function DWELL_MOVE
  call_runtime dwellMoveSlow
  end DWELL_MOVE

// x87, SSE, AVX and AVX-512, and where the last of them ends.
#define VECTOR_PARTS 0xe7
#define VECTOR_BYTES 2688
#define XSAVE_HEADER 512
#define CPUID_OSXSAVE (1 << 27)

  .hidden dwellCallSavingVectors
  function dwellCallSavingVectors
  push %rbp
  .cfi_adjust_cfa_offset 8
  .cfi_rel_offset %rbp, 0
  mov %rsp, %rbp
  .cfi_def_cfa_register %rbp
  push %rbx
  .cfi_rel_offset %rbx, -8
  sub $(VECTOR_BYTES), %rsp
  and $-64, %rsp
  mov %rdi, %r8
  mov %rsi, %rdi
  mov cpu_features(%rip), %ebx
  test %ebx, %ebx
  jnz 1f
  mov $1, %eax
  cpuid
  or $1, %ecx
  mov %ecx, %ebx
  mov %ebx, cpu_features(%rip)
1:
  test $(CPUID_OSXSAVE), %ebx
  jz 2f
  .irp word, 0, 1, 2, 3, 4, 5, 6, 7
  movq $0, XSAVE_HEADER + 8 * \word(%rsp)
  .endr
  mov $(VECTOR_PARTS), %eax
  xor %edx, %edx
  xsave64 (%rsp)
  call *%r8
  mov $(VECTOR_PARTS), %eax
  xor %edx, %edx
  xrstor64 (%rsp)
  jmp 3f
2:
  fxsave64 (%rsp)
  call *%r8
  fxrstor64 (%rsp)
3:
  mov -8(%rbp), %rbx
  leave
  .cfi_def_cfa %rsp, 8
  ret
  end dwellCallSavingVectors

  .hidden dwellClone
  function dwellClone
  mov %rdx, %r8
  mov %rcx, %r9
  mov $(__NR_clone), %eax
  syscall
  test %rax, %rax
  jz 1f
  ret
1:
  .cfi_undefined %rip
  xor %ebp, %ebp
  call *%r9
  xor %edi, %edi
  mov $(__NR_exit), %eax
  syscall
  end dwellClone

// Kept because cpuid is slow in a virtual machine. Never zero once read.
  .local cpu_features
  .comm cpu_features, 4, 4

#include "rt/machine/Note.inc"
