// Uses phases and counters in a program that has no probes.

#include "test/e2e/programs/Program.h"

#include <dwell.h>

int main(void) {
  dwell_phase_begin("load", "save.dat");
  dwell_count("records", 11);
  dwell_phase_end("load");
}
