// After many very short threads, and after many very short children, comes one
// that runs long.

#include "test/e2e/programs/Modes.h"

APART static void *errand(void *Unused) {
  EFFECT();
  return Unused;
}

APART static void *toil(void *Unused) {
  COMPUTE_MS(400);
  return Unused;
}

static void threads(void) {
  TIMES(200) ON_THREADS(1, errand);
  ON_THREADS(1, toil);
}

static void children(void) {
  TIMES(40) {
    if (!fork())
      _exit(!errand(&Round));
    wait(NULL);
  }
  if (!fork()) {
    toil(NULL);
    usleep(1000000);
    raise(SIGKILL);
  }
  wait(NULL);
}

int main(int Count, char **Arguments) {
  MODE(threads);
  MODE(children);
  return 2;
}
