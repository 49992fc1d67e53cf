// Threads of every origin that run no probe. Each case prints the CPU time of
// the whole process, in milliseconds.

#include "test/e2e/programs/Program.h"

#include <grp.h>
#include <limits.h>
#include <sched.h>
#include <semaphore.h>
#include <sys/prctl.h>
#include <threads.h>

enum { WorkMs = 150 };

static sem_t Done;

APART void *toil(void *Unused) {
  COMPUTE_MS(WorkMs);
  sem_post(&Done);
  return Unused;
}

static void awaitToil(void) {
  while (sem_wait(&Done))
    REQUIRE(errno == EINTR);
}

static void posix(void) { ON_THREADS(1, toil); }

static int toilInC11(void *Unused) { return toil(Unused) ? 0 : -7; }

static void c11(void) {
  thrd_t Thread;
  int Result = 0;
  REQUIRE(thrd_create(&Thread, toilInC11, NULL) == thrd_success);
  REQUIRE(thrd_join(Thread, &Result) == thrd_success && Result == -7);
}

static void tinyStack(void) {
  pthread_attr_t Small;
  pthread_t Thread;
  pthread_attr_init(&Small);
  REQUIRE(!pthread_attr_setstacksize(&Small, PTHREAD_STACK_MIN));
  REQUIRE(!pthread_create(&Thread, &Small, toil, NULL));
  pthread_join(Thread, NULL);
}

static void onTimer(union sigval Unused) { toil(Unused.sival_ptr); }

/// libc starts this thread by itself.
static void ofLibc(void) {
  struct sigevent Event = {.sigev_notify = SIGEV_THREAD,
                           .sigev_notify_function = onTimer};
  const struct itimerspec Soon = {.it_value = {0, 1}};
  timer_t Timer;
  REQUIRE(!timer_create(CLOCK_MONOTONIC, &Event, &Timer));
  REQUIRE(!timer_settime(Timer, 0, &Soon, NULL));
  awaitToil();
}

static void *brief(void *Unused) {
  TIMES(100000) EFFECT();
  return Unused;
}

static void manyShort(void) {
  while (MILLISECONDS_ON(CLOCK_PROCESS_CPUTIME_ID) < WorkMs)
    ON_THREADS(4, brief);
}

static volatile int MustStop;

static int spinBare(void *Unused) {
  while (!MustStop)
    EFFECT();
  return Unused != NULL;
}

/// Its thread pointer is null, so any handler of dwell's would crash on it.
static void bareClone(void) {
  static _Alignas(16) char Stack[4096];
  REQUIRE(clone(spinBare, Stack + sizeof Stack,
                CLONE_VM | CLONE_FS | CLONE_FILES | CLONE_SIGHAND |
                    CLONE_THREAD | CLONE_SYSVSEM | CLONE_SETTLS,
                NULL, NULL, NULL) > 0);
  while (MILLISECONDS_ON(CLOCK_PROCESS_CPUTIME_ID) < WorkMs)
    usleep(10000);
  MustStop = 1;
}

/// libc signals every thread for each change, with the signal of samples.
static void changeUserMeanwhile(void) {
  pthread_t Thread;
  REQUIRE(!pthread_create(&Thread, NULL, toil, NULL));
  while (sem_trywait(&Done)) {
    REQUIRE(!setuid(getuid()));
    usleep(5000);
  }
  pthread_join(Thread, NULL);
}

#define CASE(Function)                                                         \
  if (!strcmp(Name, #Function))                                                \
  Function()

void runCase(const char *Name) {
  sem_init(&Done, 0, 0);
  const double Start = MILLISECONDS_ON(CLOCK_PROCESS_CPUTIME_ID);
  CASE(posix);
  CASE(c11);
  CASE(tinyStack);
  CASE(ofLibc);
  CASE(manyShort);
  CASE(bareClone);
  CASE(changeUserMeanwhile);
  printf("%f\n", MILLISECONDS_ON(CLOCK_PROCESS_CPUTIME_ID) - Start);
}
