// Events of every kind, after many more than a small timeline holds.

#include "test/e2e/programs/Modes.h"

#include <dwell.h>

DWELL_TIMED static void frame(void) { EFFECT(); }

APART static void compute(void) { COMPUTE_MS(60); }

DWELL_TIMED static void request(void) {
  dwell_count("requests", 1);
  WORK();
  TIMES(100) REQUIRE(write(STDOUT_FILENO, "", 0) == 0);
  compute();
  usleep(20000);
}

static void *onThread(void *Unused) {
  pthread_setname_np(pthread_self(), "side");
  request();
  return Unused;
}

DWELL_TIMED static void crash(void) { abort(); }

int main(int Count, char **Arguments) {
  TIMES(300000) frame();
  dwell_phase_begin("last", "page 1");
  request();
  dwell_phase_end("last");
  ON_THREADS(1, onThread);
  if (!fork())
    return request(), 0;
  wait(NULL);
  MODE(crash);
}
