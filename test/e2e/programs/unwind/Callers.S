// Functions that call their first argument, and mislead an unwinder. The second
// argument is the value with which they do so.

.macro function name
  .globl \name
  .type \name, %function
  .p2align 4
\name:
.endm

#ifdef __x86_64__

.macro call_with_frame_pointer
  push %rbp
  mov %rsi, %rbp
  call *%rdi
  pop %rbp
  ret
.endm

  function callWithoutTable
  call_with_frame_pointer

  function callWithWrongFrame
  .cfi_startproc
  .cfi_def_cfa %rbp, 16
  .cfi_offset %rbp, -16
  call_with_frame_pointer
  .cfi_endproc

  function callWithWrongReturn
  .cfi_startproc
  push %rsi
  call *%rdi
  pop %rsi
  ret
  .cfi_endproc

// Its second argument is a stack, as for a fiber's first function.
  function callOnNewStack
  push %rbx
  mov %rsp, %rbx
  lea -16(%rsi), %rsp
  call 1f
  mov %rbx, %rsp
  pop %rbx
  ret
1:
  .cfi_startproc
  push $0
  call *%rdi
  pop %rsi
  ret
  .cfi_endproc

#else

.macro call_with_frame_pointer
  stp x29, x30, [sp, -16]!
  mov x29, x1
  blr x0
  ldp x29, x30, [sp], 16
  ret
.endm

.macro call_with_return value
  .cfi_startproc
  stp \value, x30, [sp, -16]!
  .cfi_def_cfa_offset 16
  .cfi_offset x30, -16
  blr x0
  ldp x1, x30, [sp], 16
  ret
  .cfi_endproc
.endm

  function callWithoutTable
  call_with_frame_pointer

  function callWithWrongFrame
  .cfi_startproc
  .cfi_def_cfa x29, 16
  .cfi_offset x29, -16
  .cfi_offset x30, -8
  call_with_frame_pointer
  .cfi_endproc

  function callWithWrongReturn
  call_with_return x1

  function callOnNewStack
  stp x19, x30, [sp, -16]!
  mov x19, sp
  mov sp, x1
  bl 1f
  mov sp, x19
  ldp x19, x30, [sp], 16
  ret
1:
  call_with_return xzr

#endif

  .section .note.GNU-stack, "", %progbits
