// A function profiled by line, with a loop, a branch and a call.

#include "test/e2e/programs/Program.h"

#include <dwell.h>

APART void flush(void) { BUSY_MS(80); }

DWELL_LINES static int sumOfFourths(int Limit) {
  int Sum = 0;                      // [start]
  for (int I = 0; I < Limit; ++I) { // [loop]
    if (I % 4 == 0)                 // [branch]
      Sum += I;                     // [taken]
  }
  if (Sum < 0)
    abort();   // [unreached]
  flush();     // [call]
  BUSY_MS(30); // [busy]
  return Sum;  // [return]
}

int main(void) { TIMES(3) REQUIRE(sumOfFourths(100) == 1200); }
