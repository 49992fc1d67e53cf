// Writes a dump to `early` once it has warmed up. One thread works on both
// sides of that, and ends before the program does.

#include "test/e2e/programs/Program.h"

#include <dwell.h>

static pthread_barrier_t Turn;

APART static void warmUp(void) { BUSY_MS(1); }
APART static void serve(void) { EFFECT(); }

static void *work(void *Unused) {
  TIMES(200000) serve();
  TIMES(2) pthread_barrier_wait(&Turn);
  pthread_setname_np(pthread_self(), "worker");
  TIMES(300000) serve();
  return Unused;
}

int main(void) {
  pthread_t Worker;
  pthread_barrier_init(&Turn, NULL, 2);
  REQUIRE(!pthread_create(&Worker, NULL, work, NULL));
  TIMES(20) warmUp();
  dwell_count("requests", 5);
  pthread_barrier_wait(&Turn);
  REQUIRE(!dwell_dump("early"));
  pthread_barrier_wait(&Turn);
  TIMES(7) serve();
  dwell_count("requests", 7);
  pthread_join(Worker, NULL);
}
