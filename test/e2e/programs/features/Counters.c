// Four threads add to counters whose names come from a reused buffer.

#include "test/e2e/programs/Program.h"

#include <dwell.h>

void *worker(void *Argument) {
  char Name[24];
  TIMES(50000) {
    dwell_count("requests", 1);
    snprintf(Name, sizeof Name, "shard %ld", Round % 500);
    dwell_count(Name, 2);
  }
  dwell_count("bytes", 1LL << 42);
  return Argument;
}

int main(void) {
  ON_THREADS(4, worker);
  dwell_count("naïve \"x\";\n<i>", -5);
}
