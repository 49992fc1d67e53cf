// Forks workers that call one of the program's many functions.

#include "test/e2e/programs/Maze.h"

#include <dwell.h>

volatile int IsBroken;

DWELL_LINES static void serve(void) {
  EFFECT(); // [served]
  if (IsBroken)
    walk(0); // [never]
}

int main(void) {
  TIMES(3) {
    if (!fork())
      return serve(), 0;
    wait(NULL);
  }
}
