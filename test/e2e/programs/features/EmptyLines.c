// Lines that do nothing, so that nearly all of their time is their probes'.

#include "test/e2e/programs/Program.h"

#include <dwell.h>

DWELL_LINES APART static void idle(void) {
  TIMES(200000) {
    EFFECT();
    EFFECT();
    EFFECT();
    EFFECT();
  }
}

int main(void) { idle(); }
