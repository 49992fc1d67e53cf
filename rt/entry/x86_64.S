// The entries of the probes' slow paths.

#include "rt/abi/Symbols.h"
#include "rt/support/Assembly.inc"
#include "rt/threads/Offsets.h"

// Symbols.h gives the convention. The runtime is built without vector
// registers, so only the general ones need saving. The entry's second argument
// is r10, unless the caller asks for the return address in its place.
.macro call_runtime entry, second=%r10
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
  mov \second, %rsi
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

// The fast path of abi/Probes.h, for a probe that is only a call. It goes on
// after a miss.
.macro try_slot counts
  push %rax
  .cfi_adjust_cfa_offset 8
  mov dwellLocals@GOTTPOFF(%rip), %r10
  mov %fs:LOCALS_CURRENT(%r10), %r10
  mov (%r11), %eax
  cmp %eax, (%r10,%rax)
  jne 7f
  mov %r10, %r11
  .if \counts
  incq SLOT_CALLS(%r10,%rax)
  .endif
  mov SLOT_CALLEE(%r10,%rax), %r10
  mov dwellLocals@GOTTPOFF(%rip), %rax
  mov %r10, %fs:LOCALS_CURRENT(%rax)
  .cfi_remember_state
  pop %rax
  .cfi_adjust_cfa_offset -8
  ret
7:
  .cfi_restore_state
  pop %rax
  .cfi_adjust_cfa_offset -8
.endm

// Under the precise clock every probe comes here, and saving all registers
// would cost as much as the clock does. So each has a short cut for the usual
// case, and one calibration serves them all. Each does exactly what
// threads/SlowPaths.h would. In any other case it jumps to label 9, which calls
// that code.

// Leaves the Thread in rcx, if settle would do no more than read the cycle
// counter.
.macro expect_precise
  mov dwellLocals@GOTTPOFF(%rip), %rdx
  mov %fs:LOCALS_SELF(%rdx), %rcx
  test %rcx, %rcx
  jz 9f
  mov dwellWhileParked(%rip), %rax
  cmp %rax, %fs:LOCALS_CURRENT(%rdx)
  jne 9f
  cmpl $1, THREAD_READS(%rcx)
  jle 9f
  cmpb $0, dwellUsesCounter(%rip)
  je 9f
.endm

// Does ThreadClock::charge for the parked window, which it leaves in r10. It
// gives up if a signal handler has moved the stamp, since that handler may also
// have changed the clock's state.
.macro charge
  mov THREAD_STAMP(%rcx), %r10
  test $3, %r10b
  jnz 9f
  rdtsc
  shl $34, %rdx
  lea (%rdx,%rax,4), %rdx
  mov %r10, %rax
  cmp THREAD_NEXT_LOOK(%rcx), %rdx
  jae 9f
  mov THREAD_PARKED(%rcx), %r10
  // A clock that has stepped back looks like a long stretch too.
  sub %rax, %rdx
  cmp THREAD_LONG_STRETCH(%rcx), %rdx
  jae 9f
  add %rax, %rdx
  cmpxchg %rdx, THREAD_STAMP(%rcx)
  jne 9f
  sub %rax, %rdx
  shr $2, %rdx
  mov WINDOW_CONTEXT(%r10), %rax
  add %rdx, ROW_CYCLES(%rax)
  mov dwellReadCost(%rip), %rdx
  add %rdx, ROW_PROBE_CYCLES(%rax)
  decl THREAD_READS(%rcx)
.endm

// Does Position::park. The empty window is made current again in case a handler
// has just started the thread ticking; the next probe then takes its slow path.
.macro park window
  mov \window, THREAD_PARKED(%rcx)
  mov dwellLocals@GOTTPOFF(%rip), %rdx
  mov dwellWhileParked(%rip), %rax
  mov %rax, %fs:LOCALS_CURRENT(%rdx)
.endm

// Does the check of Window::follow for the cell in r11 and the window in r10,
// and leaves the slot's offset in rax. After a miss the runtime reads the clock
// once more, which does no harm.
.macro follow
  mov (%r11), %eax
  cmp %eax, (%r10,%rax)
  jne 9f
.endm

// Enters that slot's window, and sets the two results.
.macro descend
  mov %r10, %r11
  mov SLOT_CALLEE(%r10,%rax), %r10
  park %r10
.endm

// Gives up unless the thread owns the window, and is in its scope.
.macro expect_own window
  mov THREAD_WINDOWS(%rcx), %rax
  cmp %rax, WINDOW_OWNER(\window)
  jne 9f
  mov THREAD_PARKED(%rcx), %rax
  mov WINDOW_CONTEXT(%rax), %rax
  mov ROW_SCOPE(%rax), %rax
  mov WINDOW_CONTEXT(\window), %rdx
  cmp %rax, ROW_SCOPE(%rdx)
  jne 9f
.endm

// Ends a short cut, and defines its label 9.
.macro return_or_call entry, second=%r10
  .cfi_remember_state
  restore_three
  ret
9:
  .cfi_restore_state
  restore_three
  call_runtime \entry, \second
.endm

  .hidden dwellLocals, dwellReadCost, dwellWhileParked, dwellWhileRecalled
  .hidden dwellUsesCounter

  .globl dwellSlowPaths
  .hidden dwellSlowPaths
  .set dwellSlowPaths, DWELL_START

  function DWELL_START
.Lstart:
  test %r11, %r11
  jz 8f
  try_slot 1
8:
  save_three
  expect_precise
  test %r11, %r11
  jz 9f
  charge
  follow
  incq SLOT_CALLS(%r10,%rax)
  descend
  return_or_call dwellStartSlow, 8(%rbp)
  end DWELL_START

// This is the fast path too, for a CountCall that is only a call.
  function DWELL_COUNT
.Lcount:
  mov dwellLocals@GOTTPOFF(%rip), %r10
  mov %fs:LOCALS_CURRENT(%r10), %r10
  mov (%r11), %eax
  cmp %eax, (%r10,%rax)
  jne 8f
  incq SLOT_CALLS(%r10,%rax)
  mov SLOT_CALLEE(%r10,%rax), %r10
  ret
8:
  save_three
  expect_precise
  charge
  follow
  incq SLOT_CALLS(%r10,%rax)
  mov SLOT_CALLEE(%r10,%rax), %r10
  return_or_call dwellCountSlow, 8(%rbp)
  end DWELL_COUNT

// The address matters only while the cell has StartsFunction, its sign bit.
.macro with_address name, usual, entry
  function \name
  cmpl $0, CELL_PLACE(%r11)
  jns \usual
  call_runtime \entry
  end \name
.endm

  with_address DWELL_START_FROM, .Lstart, dwellStartSlow
  with_address DWELL_COUNT_FROM, .Lcount, dwellCountSlow

  function DWELL_ENTER
  try_slot 0
  save_three
  expect_precise
  charge
  follow
  descend
  return_or_call dwellEnterSlow
  end DWELL_ENTER

  function DWELL_FINISH_WHOLE
  mov dwellLocals@GOTTPOFF(%rip), %r10
  cmp %fs:LOCALS_LATCH(%r10), %r11
  jae .Lfinish
  mov %r11, %fs:LOCALS_CURRENT(%r10)
  ret
  end DWELL_FINISH_WHOLE

  function DWELL_FINISH
.Lfinish:
  save_three
  expect_precise
  expect_own %r11
  charge
  park %r11
  return_or_call dwellFinishSlow
  end DWELL_FINISH

  function DWELL_MOVE
  push %r10
  .cfi_adjust_cfa_offset 8
  save_three
  expect_precise
  expect_own %r10
  charge
  mov 24(%rsp), %r10
  follow
  // The hits are in the saved rax.
  mov 16(%rsp), %rdx
  add %rdx, SLOT_CALLS(%r10,%rax)
  descend
  .cfi_remember_state
  restore_three
  add $8, %rsp
  .cfi_adjust_cfa_offset -8
  ret
9:
  .cfi_restore_state
  restore_three
  pop %r10
  .cfi_adjust_cfa_offset -8
  call_runtime dwellMoveSlow
  end DWELL_MOVE

  function DWELL_CHAIN
  call_runtime dwellExtendChain
  end DWELL_CHAIN

// While a thread's true window is parked, it comes here after each call. So
// this short cut does what threads/FindTally.cpp would for a window's last
// tally.
  function DWELL_TALLY
  save_three
  mov dwellLocals@GOTTPOFF(%rip), %rdx
  mov %fs:LOCALS_SELF(%rdx), %rcx
  test %rcx, %rcx
  jz 9f
  mov %r10, %rax
  test %rax, %rax
  cmovz %fs:LOCALS_CURRENT(%rdx), %rax
  cmp dwellWhileParked(%rip), %rax
  cmove THREAD_PARKED(%rcx), %rax
  cmp dwellWhileRecalled(%rip), %rax
  cmove THREAD_RECALLED(%rcx), %rax
  mov THREAD_WINDOWS(%rcx), %rdx
  cmp %rdx, WINDOW_OWNER(%rax)
  jne 9f
  mov WINDOW_TALLY(%rax), %rdx
  mov MAP_HASH(%r11), %rcx
  cmp %rcx, TALLY_MAP_HASH(%rdx)
  jne 9f
  mov %rax, TALLY_WINDOW(%rdx)
  mov %rdx, %r11
  return_or_call dwellTallySlow
  end DWELL_TALLY

#include "rt/entry/Note.inc"
