// The stub of each route calls the route's handler, with the route as a seventh
// argument.

#include "rt/heap/Routes.h"
#include "rt/support/Assembly.inc"

.macro stub offset
#ifdef __x86_64__
  _CET_ENDBR
  lea dwellRoutes + \offset(%rip), %r11
  jmp .Lhandle
#else
  hint 34
  adrp x6, dwellRoutes + \offset
  add x6, x6, :lo12:dwellRoutes + \offset
  b .Lhandle
#endif
  .balign DWELL_STUB_BYTES
.endm

  .globl dwellRouteStubs
  .hidden dwellRouteStubs
  .type dwellRouteStubs, %function
  .balign DWELL_STUB_BYTES
dwellRouteStubs:
  .cfi_startproc
  .set .Loffset, 0
.rept DWELL_NUM_ROUTES
  stub .Loffset
  .set .Loffset, .Loffset + DWELL_ROUTE_BYTES
.endr

.Lhandle:
#ifdef __x86_64__
  push %r11
  .cfi_adjust_cfa_offset 8
  call *(%r11)
  pop %r11
  .cfi_adjust_cfa_offset -8
  ret
#else
  ldr x16, [x6]
  br x16
#endif
end dwellRouteStubs

#ifdef __aarch64__
// The loader binds the word whose address it finds in x16.
  .hidden dwellCallThroughWord
function dwellCallThroughWord
  mov x17, x6
  mov x16, x7
  br x17
end dwellCallThroughWord
#endif
