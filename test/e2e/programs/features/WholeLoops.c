// A loop in a function that an option picks out.

#include "test/e2e/programs/Program.h"

APART void simulate(void) {
  for (int Step = 0; Step < 12; ++Step) { // [loop]
    BUSY_MS(10);                          // [body]
  }
}

int main(void) {
  simulate(); // [caller]
}
