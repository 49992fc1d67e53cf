// Uses no header of dwell's, and marks a function that is inlined.

#include "test/e2e/programs/Program.h"

__attribute__((annotate("profiler-external"))) static inline void render(void) {
  BUSY_MS(80);
}

APART void frame(void) {
  BUSY_MS(20);
  render();
}

int main(void) {
  TIMES(3) frame();
  puts("shown");
}
