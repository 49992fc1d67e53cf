// Serves requests with phases, a timed function and a counter. Two modes print
// the address space, in KiB, that each thread or name adds.

#include "test/e2e/programs/hazards/memory/AddressSpace.h"

#include <dwell.h>
#include <sys/mman.h>

enum { Many = 200 };

static pthread_barrier_t AllHaveServed, MayEnd;

APART DWELL_TIMED void serve(void) {
  dwell_phase_begin("request", "page");
  dwell_phase_begin("parse", NULL);
  TIMES(100) work();
  dwell_phase_end("parse");
  dwell_count("served", 1);
  dwell_phase_end("request");
}

static void *serveOnce(void *Name) {
  if (Name)
    pthread_setname_np(pthread_self(), (const char *)Name);
  serve();
  return NULL;
}

static void *stay(void *Serves) {
  if (Serves)
    serve();
  pthread_barrier_wait(&AllHaveServed);
  pthread_barrier_wait(&MayEnd);
  return NULL;
}

static void serveInChild(void) {
  int Status;
  if (!fork())
    serve(), exit(0);
  REQUIRE(wait(&Status) > 0 && !Status);
}

/// The threads stay until the process ends.
static double startLive(void *Serves) {
  pthread_t Thread;
  const double Before = addressSpaceKiB();
  TIMES(Many) REQUIRE(!pthread_create(&Thread, NULL, stay, Serves));
  pthread_barrier_wait(&AllHaveServed);
  return (addressSpaceKiB() - Before) / Many;
}

/// Prints how much more a thread takes for having served.
static void live(void) {
  pthread_barrier_init(&AllHaveServed, NULL, Many + 1);
  pthread_barrier_init(&MayEnd, NULL, 2 * Many + 1);
  const double Idle = startLive(NULL);
  SAY("%f\n", startLive(&MayEnd) - Idle);
}

static void names(void) {
  const double Before = addressSpaceKiB();
  TIMES(Many) {
    char Name[16];
    pthread_t Thread;
    snprintf(Name, sizeof Name, "client-%ld", Round);
    REQUIRE(!pthread_create(&Thread, NULL, serveOnce, Name));
    pthread_join(Thread, NULL);
  }
  REQUIRE(!dwell_dump(NULL));
  SAY("%f\n", (addressSpaceKiB() - Before) / Many);
}

static void locked(void) {
  REQUIRE(!mlockall(MCL_CURRENT | MCL_FUTURE));
  TIMES(2000) serve();
  ON_THREADS(2, serveOnce);
  serveInChild();
  REQUIRE(!dwell_dump(NULL));
}

int main(int Count, char **Arguments) {
  pthread_attr_t SmallStack;
  pthread_attr_init(&SmallStack);
  pthread_attr_setstacksize(&SmallStack, PTHREAD_STACK_MIN + (16 << 10));
  pthread_setattr_default_np(&SmallStack);
  MODE(live);
  MODE(names);
  MODE(locked);
  return 1;
}
