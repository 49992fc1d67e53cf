// The slow paths' entries, and the functions of support/Machine.h. Probes make
// ordinary C calls here, so the compiler saves whatever registers it needs.

#include "rt/abi/Symbols.h"
#include <asm/unistd.h>

.macro function name
  .globl \name
  .type \name, %function
  .p2align 2
\name:
  .cfi_startproc
.endm

.macro end name
  .cfi_endproc
  .size \name, . - \name
.endm

.macro slow_path name, entry
  function \name
  b \entry
  end \name
.endm

  .text
  slow_path DWELL_START, dwellStartSlow
  slow_path DWELL_FINISH, dwellFinishSlow
  slow_path DWELL_MOVE, dwellMoveSlow

  .hidden dwellCallSavingVectors
  function dwellCallSavingVectors
  mov x16, x0
  mov x0, x1
  br x16
  end dwellCallSavingVectors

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

#include "rt/machine/Note.inc"
