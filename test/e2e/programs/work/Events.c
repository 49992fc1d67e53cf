// Each case has a function that is open while something happens to the profile.
// The loops before and after that differ in their trips, and their lines count
// those.

#include "test/e2e/programs/Program.h"

#include <dwell.h>
#include <ucontext.h>

static volatile long Few = 300, Many = 7000;

APART void tick(void) { EFFECT(); }

static void (*volatile Event)(void);

/// The event is two calls down, so that it finds more than one frame open.
APART void cause(void) {
  Event();
  EFFECT();
}

APART void *around(void *Unused) {
  TIMES(Few) tick(); // [before]
  cause();
  TIMES(Many) tick(); // [after]
  return Unused;
}

static void nothing(void) {}
static void leave(void) { exit(0); }
static void endThread(void) { pthread_exit(NULL); }
static void beginPhase(void) { dwell_phase_begin("later", NULL); }

static void forkAndStop(void) {
  if (!fork())
    return;
  wait(NULL);
  exit(0);
}

static ucontext_t Fiber, Host;
static void suspend(void) { swapcontext(&Fiber, &Host); }
static void runFiber(void) { around(NULL); }

static void *resume(void *Unused) {
  swapcontext(&Host, &Fiber);
  return Unused;
}

static void moveFiber(void) {
  static char Stack[256 << 10];
  getcontext(&Fiber);
  Fiber.uc_stack = (stack_t){.ss_sp = Stack, .ss_size = sizeof Stack};
  Fiber.uc_link = &Host;
  makecontext(&Fiber, runFiber, 0);
  ON_THREADS(1, resume);
  // This sums the ended thread, so that the next can reuse its memory.
  dwell_dump("/dev/null");
  ON_THREADS(1, resume);
}

static void block(void) {
  pthread_barrier_t *volatile Never = malloc(sizeof *Never);
  pthread_barrier_init(Never, NULL, 2);
  kill(getpid(), SIGUSR1);
  pthread_barrier_wait(Never);
}

/// The process ends while another thread is blocked in its frames.
static void leaveBlocked(void) {
  sigset_t Told;
  sigemptyset(&Told);
  sigaddset(&Told, SIGUSR1);
  pthread_sigmask(SIG_BLOCK, &Told, NULL);
  pthread_t Other;
  pthread_create(&Other, NULL, around, NULL);
  sigwaitinfo(&Told, NULL);
}

int main(int Count, char **Given) {
  REQUIRE(Count == 2);
  static const struct {
    const char *Name;
    void (*Event)(void);
  } Cases[] = {{"nothing", nothing},   {"threads", nothing},
               {"exit", leave},        {"pthread_exit", endThread},
               {"pause", dwell_pause}, {"resume", dwell_resume},
               {"reset", dwell_reset}, {"phase", beginPhase},
               {"fork", forkAndStop},  {"fiber", suspend},
               {"blocked", block}};
  TIMES((long)(sizeof Cases / sizeof *Cases))
  if (!strcmp(Given[1], Cases[Round].Name))
    Event = Cases[Round].Event;

  if (Event == dwell_resume)
    dwell_pause();
  if (!strcmp(Given[1], "threads"))
    TIMES(50) ON_THREADS(4, around);
  else if (Event == endThread)
    ON_THREADS(1, around);
  else if (Event == suspend)
    moveFiber();
  else if (Event == block)
    leaveBlocked();
  else
    around(NULL);
  if (Event == beginPhase)
    dwell_phase_end("later");
}
