// Calls 200 functions, and then starts two threads. Their first samples tend to
// come at one moment, and each needs to know where all those functions lie.

#include "test/e2e/programs/Program.h"

#define DEFINE(Name)                                                           \
  APART static void Name(void) { TIMES(9) EFFECT(); }
#define CALL(Name) Name();
#define FIVE(Use, Stem)                                                        \
  Use(Stem##0) Use(Stem##1) Use(Stem##2) Use(Stem##3) Use(Stem##4)
#define TEN(Use, Stem) FIVE(Use, Stem##0) FIVE(Use, Stem##1)
#define TWENTY(Use, Stem) TEN(Use, Stem##0) TEN(Use, Stem##1)
#define FORTY(Use, Stem) TWENTY(Use, Stem##0) TWENTY(Use, Stem##1)
#define ALL(Use)                                                               \
  FORTY(Use, a) FORTY(Use, b) FORTY(Use, c) FORTY(Use, d) FORTY(Use, e)

ALL(DEFINE)

APART static void burn(void) { COMPUTE_MS(20); }

static void *work(void *Unused) {
  burn(); // [worker]
  EFFECT();
  return Unused;
}

int main(void) {
  ALL(CALL)
  ON_THREADS(2, work);
}
