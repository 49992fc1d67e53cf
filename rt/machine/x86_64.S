// The slow paths' entries, and the functions of support/Machine.h.

#include "rt/abi/Symbols.h"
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
.macro slow_path name, entry
  function \name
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
  end \name
.endm

  .text
  slow_path DWELL_START, dwellStartSlow
  slow_path DWELL_FINISH, dwellFinishSlow
  slow_path DWELL_MOVE, dwellMoveSlow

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
