// One function calls another from two lines, formats numbers on a third, and
// sleeps on two more. It has no marks.

#include "test/e2e/programs/Program.h"

static char Text[64];

APART void burn(int Span) { COMPUTE_MS(Span); }

APART void handle(void) {
  burn(10); // [light]
  burn(40); // [heavy]
  FOR_CPU_MS(20) {
    TIMES(500) snprintf(Text, sizeof Text, "%f", Left * Round); // [format]
  }
  usleep(5000);  // [nap]
  usleep(30000); // [sleep]
  EFFECT();
}

int main(void) {
  TIMES(10) handle(); // [all]
}
