// The functions of Machine.h.

#include "rt/support/Assembly.inc"
#include <asm/unistd.h>

// The XSAVE mask for x87, SSE, AVX and AVX-512, and the size of their state.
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
  .cfi_restore %rbx
  leave
  .cfi_def_cfa %rsp, 8
  .cfi_restore %rbp
  ret
  end dwellCallSavingVectors

  .hidden dwellCallOnStack
  function dwellCallOnStack
  push %rbp
  .cfi_adjust_cfa_offset 8
  .cfi_rel_offset %rbp, 0
  mov %rsp, %rbp
  .cfi_def_cfa_register %rbp
  mov %rdx, %rsp
  mov %rdi, %rax
  mov %rsi, %rdi
  call *%rax
  leave
  .cfi_def_cfa %rsp, 8
  .cfi_restore %rbp
  ret
  end dwellCallOnStack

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

// Unwinders recognise a signal frame by exactly these two instructions, provided
// that no unwind table covers them or the byte before.
  nop
  .globl dwellReturnFromSignal
  .hidden dwellReturnFromSignal
  .type dwellReturnFromSignal, %function
dwellReturnFromSignal:
  mov $(__NR_rt_sigreturn), %rax
  syscall
  .size dwellReturnFromSignal, . - dwellReturnFromSignal

// The result of cpuid, which is slow in a virtual machine. Zero means unread.
  .local cpu_features
  .comm cpu_features, 4, 4
