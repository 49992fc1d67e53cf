// Most of the time is in a function that never becomes current. The rest is in
// one that does so for every 64th call. It prints how many batches it ran, and
// the milliseconds that a snapshot gives to the first.

#include "test/e2e/programs/Program.h"

#include <dwell.h>

#define SQUARE(X) ((X) = (X) * (X) + 1)
#define FOUR(Step) Step, Step, Step, Step

volatile unsigned long Seed;

APART unsigned long stir(unsigned long X) {
  FOUR(FOUR((SQUARE(X), SQUARE(X))));
  return X;
}

APART void refill(void) { Seed = 1; }

APART void take(long Round) {
  if (__builtin_expect(Round % 64 == 0, 0))
    refill();
  EFFECT();
}

int main(void) {
  long Batches = 0;
  FOR_CPU_MS(600) {
    TIMES(64000) Seed = stir(Seed);
    TIMES(6400) take(Round);
    ++Batches;
  }
  printf("%ld", Batches);
  const dwell_profile *Snapshot = dwell_snapshot(0);
  TIMES((long)Snapshot->count)
  if (!strcmp(Snapshot->rows[Round]->name, "stir"))
    printf(" %f", (double)Snapshot->rows[Round]->self_ns / 1e6);
}
