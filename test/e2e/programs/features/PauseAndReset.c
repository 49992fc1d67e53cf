// Starts paused. What it does while paused or before the reset must vanish.

#include "test/e2e/programs/Program.h"

#include <dwell.h>

APART void leaf(void) { EFFECT(); }

int main(void) {
  TIMES(7000) leaf();
  dwell_resume();
  TIMES(600) leaf();
  dwell_count("jobs", 90);
  BUSY_MS(300);

  dwell_reset();
  TIMES(40) leaf();
  dwell_count("jobs", 3);

  dwell_pause();
  TIMES(5000) leaf();
  dwell_count("jobs", 80);
  BUSY_MS(300);

  dwell_resume();
  TIMES(2) leaf();
  BUSY_MS(60);
}
