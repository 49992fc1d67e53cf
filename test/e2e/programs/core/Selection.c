// One function for each way to choose what is profiled.

#include "test/e2e/programs/Program.h"

#include <dwell.h>

APART void leaf(void) { EFFECT(); }
APART void doze(void) { usleep(120000); }
APART void cudaLaunch(void) { EFFECT(); }
APART void logDebug(void) { leaf(); }
DWELL_SKIP APART void trampoline(void) { leaf(); }
DWELL_KEEP static inline long successor(long Value) { return Value + 1; }

int main(void) {
  doze();
  cudaLaunch();
  logDebug();
  trampoline();
  long Count = 0;
  TIMES(800) Count = successor(Count);
  REQUIRE(Count == 800);
}
