// Runs probes of every kind on a fiber, and prints how many bytes of its stack
// were used. The program's own frames are small.

#include "test/e2e/programs/Program.h"

#include <dwell.h>
#include <ucontext.h>

enum { Paint = 0xa5 };
static unsigned char Stack[64 << 10];
static pthread_mutex_t Mutex = PTHREAD_MUTEX_INITIALIZER;

APART void step(void) { TIMES(3) EFFECT(); }

APART DWELL_TIMED DWELL_LINES void serve(void) {
  dwell_phase_begin("request", "page");
  TIMES(5000) step();
  pthread_mutex_lock(&Mutex);
  usleep(1000);
  pthread_mutex_unlock(&Mutex);
  free(strdup("block"));
  dwell_count("served", 1);
  dwell_phase_end("request");
}

APART void serveMany(void) { TIMES(40) serve(); }

static void *compete(void *Unused) {
  serveMany();
  return Unused;
}

int main(void) {
  pthread_t Competitor;
  REQUIRE(!pthread_create(&Competitor, NULL, compete, NULL));
  memset(Stack, Paint, sizeof Stack);
  ucontext_t Scheduler, Fiber;
  getcontext(&Fiber);
  Fiber.uc_stack = (stack_t){.ss_sp = Stack, .ss_size = sizeof Stack};
  Fiber.uc_link = &Scheduler;
  makecontext(&Fiber, serveMany, 0);
  swapcontext(&Scheduler, &Fiber);
  pthread_join(Competitor, NULL);

  size_t Untouched = 0;
  while (Stack[Untouched] == Paint)
    ++Untouched;
  printf("%zu\n", sizeof Stack - Untouched);
}
