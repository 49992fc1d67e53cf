// Each case prints the CPU time, in milliseconds and by the kernel's clock,
// that a test compares with dwell's.

#include "test/e2e/programs/Program.h"

#include <dwell.h>
#include <fcntl.h>
#include <sys/mman.h>

static volatile int Rounds = 40;
static _Thread_local volatile unsigned Sink;
/// All processes share it.
static _Atomic long *SpentUs;

#define MEASURED(Statement)                                                    \
  do {                                                                         \
    const double Start = CPU_MILLISECONDS();                                   \
    Statement;                                                                 \
    *SpentUs += (long)(1e3 * (CPU_MILLISECONDS() - Start));                    \
  } while (0)

APART void step(void) { TIMES(Rounds) Sink = Sink * 31 + 1; }
APART void early(long Calls) { TIMES(Calls) step(); }
APART void late(long Calls) { TIMES(Calls) step(); }

static long NumEarly;

/// Calls of equal length can keep step with the kernel's ticks, and samples
/// then keep finding the same part of each.
static void chooseLength(void) { NumEarly = 4000 + lrand48() % 4000; }

/// A quarter of its dense calls come first.
APART void *serve(void *Unused) {
  MEASURED(early(NumEarly); late(3 * NumEarly));
  return Unused;
}

APART void *compute(void *Unused) {
  MEASURED(COMPUTE_MS(100));
  return Unused;
}

APART void *denseCompute(void *Unused) {
  MEASURED(FOR_CPU_MS(100) early(1000));
  return Unused;
}

APART void rest(void) { usleep(100000); }

DWELL_SKIP static void *unprofiled(void *Unused) {
  MEASURED(COMPUTE_MS(30); step(); COMPUTE_MS(30));
  return Unused;
}

static pthread_key_t Key;

/// The first round of destructors has dwell's own, so this waits for the
/// second.
APART void destroy(void *Round) {
  if (Round == (void *)1)
    pthread_setspecific(Key, (void *)2);
  else
    MEASURED(COMPUTE_MS(50));
}

APART void *ending(void *Unused) {
  pthread_setspecific(Key, (void *)1);
  return Unused;
}

APART void ask(void) {
  MEASURED(FOR_CPU_MS(100) {
    dwell_profile_free(dwell_snapshot(0));
    dwell_dump("/dev/null");
  });
}

static pthread_mutex_t Lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t Turns[3];
static long Turn, NumWriters;

APART void notify(long Next) { pthread_cond_signal(&Turns[Next]); }

/// The writers take turns, so a thread gives way just after it notifies.
APART void *writer(void *Unused) {
  pthread_mutex_lock(&Lock);
  const long Own = NumWriters++;
  TIMES(12000) {
    while (Turn != Own)
      pthread_cond_wait(&Turns[Own], &Lock);
    early(200);
    Turn = (Own + 1) % 3;
    pthread_mutex_unlock(&Lock);
    notify((Own + 1) % 3);
    pthread_mutex_lock(&Lock);
  }
  pthread_mutex_unlock(&Lock);
  return Unused;
}

int main(int Count, char **Given) {
  REQUIRE(Count == 2);
  SpentUs = mmap(NULL, sizeof *SpentUs, PROT_READ | PROT_WRITE,
                 MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  const char *Case = Given[1];
  if (!strcmp(Case, "children")) {
    TIMES(600) {
      chooseLength();
      if (!fork()) {
        serve(NULL);
        _exit(0);
      }
      wait(NULL);
    }
  } else if (!strcmp(Case, "threads")) {
    TIMES(600) {
      chooseLength();
      ON_THREADS(1, serve);
    }
  } else if (!strcmp(Case, "crowded")) {
    rest();
    ON_THREADS(3, compute);
    ON_THREADS(3, denseCompute);
  } else if (!strcmp(Case, "unprofiled")) {
    ON_THREADS(1, unprofiled);
  } else if (!strcmp(Case, "ending")) {
    pthread_key_create(&Key, destroy);
    ON_THREADS(1, ending);
  } else if (!strcmp(Case, "asking")) {
    ask();
  } else {
    ON_THREADS(3, writer);
  }
  printf("%f\n", 1e-3 * (double)*SpentUs);
}
