// The functions of Machine.h.

#include "rt/support/Assembly.inc"
#include <asm/unistd.h>

// Probes make ordinary C calls on this processor, so there is nothing to save.
  .hidden dwellCallSavingVectors
  function dwellCallSavingVectors
  mov x16, x0
  mov x0, x1
  br x16
  end dwellCallSavingVectors

  .hidden dwellCallOnStack
  function dwellCallOnStack
  stp x29, x30, [sp, -16]!
  .cfi_adjust_cfa_offset 16
  .cfi_rel_offset x29, 0
  .cfi_rel_offset x30, 8
  mov x29, sp
  .cfi_def_cfa_register x29
  mov sp, x2
  mov x16, x0
  mov x0, x1
  blr x16
  mov sp, x29
  .cfi_def_cfa_register sp
  ldp x29, x30, [sp], 16
  .cfi_adjust_cfa_offset -16
  .cfi_restore x29
  .cfi_restore x30
  ret
  end dwellCallOnStack

  .hidden dwellClone
  function dwellClone
  mov x9, x3
  mov x3, x2
  mov x8, __NR_clone
  svc 0
  cbz x0, 1f
  ret
1:
  .cfi_undefined x30
  mov x29, 0
  blr x9
  mov x0, 0
  mov x8, __NR_exit
  svc 0
  end dwellClone
