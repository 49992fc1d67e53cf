// The entries of the probes' slow paths. Probes make ordinary C calls here, so
// the compiler saves whatever registers it needs.

#include "rt/abi/Symbols.h"
#include "rt/support/Assembly.inc"

// A function's first probe passes its return address as the second argument.
.macro slow_path name, entry, is_first=0
  function \name
  .if \is_first
  mov x1, x30
  .endif
  b \entry
  end \name
.endm

  .globl dwellSlowPaths
  .hidden dwellSlowPaths
  .set dwellSlowPaths, DWELL_START

  slow_path DWELL_START, dwellStartSlow, 1
  slow_path DWELL_COUNT, dwellCountSlow, 1
  slow_path DWELL_START_FROM, dwellStartSlow
  slow_path DWELL_COUNT_FROM, dwellCountSlow
  slow_path DWELL_ENTER, dwellEnterSlow
  slow_path DWELL_FINISH, dwellFinishSlow
  slow_path DWELL_FINISH_WHOLE, dwellFinishSlow
  slow_path DWELL_MOVE, dwellMoveSlow
  slow_path DWELL_CHAIN, dwellExtendChain
  slow_path DWELL_TALLY, dwellTallySlow

#include "rt/entry/Note.inc"
