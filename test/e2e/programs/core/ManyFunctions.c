// One caller with over a thousand callees, on two threads. The test writes
// their definitions.

#include "test/e2e/programs/Program.h"

extern void (*const Handlers[])(void);

APART void acknowledge(void) { EFFECT(); }

void *dispatch(void *Argument) {
  TIMES(3) for (int I = 0; Handlers[I]; ++I) Handlers[I]();
  return Argument;
}

int main(void) { ON_THREADS(2, dispatch); }
