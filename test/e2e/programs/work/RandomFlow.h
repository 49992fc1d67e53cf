// What the programs of work/RandomFlowTest.cpp share. Each ends by calling exit
// from some depth, and then prints how often each block ran.

#ifndef DWELL_TEST_E2E_PROGRAMS_WORK_RANDOMFLOW_H
#define DWELL_TEST_E2E_PROGRAMS_WORK_RANDOMFLOW_H

#include "test/e2e/programs/Program.h"

#include <csetjmp>
#include <dwell.h>

// NOLINTBEGIN(misc-definitions-in-headers)
long Times[100], Marks;
unsigned Dice = 1;
jmp_buf Top;

template <int Block> APART void mark() {
  ++Times[Block];
  ++Marks;
}

INLINED unsigned dice() { return (Dice = Dice * 1664525 + 1013904223) >> 16; }
INLINED bool roll(unsigned Odds) { return dice() % Odds == 0; }

/// The phase outlasts the call that began it.
APART void changePhase() {
  static bool IsOpen;
  IsOpen = !IsOpen;
  if (IsOpen)
    dwell_phase_begin("odd", nullptr);
  else
    dwell_phase_end("odd");
}

APART void exitWhenDue() {
  if (Marks < 300000)
    return;
  for (int Block = 0; Block != 100; ++Block)
    if (Times[Block])
      printf("%d %ld\n", Block, Times[Block]);
  exit(0);
}

void f0();

int main() {
  setjmp(Top);
  for (;;)
    try {
      exitWhenDue();
      f0();
    } catch (int) {
      EFFECT();
    }
}
// NOLINTEND(misc-definitions-in-headers)

#endif // DWELL_TEST_E2E_PROGRAMS_WORK_RANDOMFLOW_H
