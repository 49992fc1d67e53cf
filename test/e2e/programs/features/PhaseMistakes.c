// Ends a phase that never began, skips an end, and leaves a phase open.

#include "test/e2e/programs/Program.h"

#include <dwell.h>

int main(void) {
  dwell_phase_end("unborn");
  dwell_phase_begin("request", NULL);
  dwell_phase_begin("skipped", NULL);
  dwell_phase_end("request");
  dwell_phase_begin("sound", NULL);
  dwell_phase_end("sound");
  dwell_phase_begin("endless", NULL);
  BUSY_MS(20);
}
