// hog holds a mutex for 100 ms while six threads want it, and each of those
// holds it only briefly. With an argument they want it back from a condition.
// It prints how many milliseconds hog took.

#include "test/e2e/programs/Program.h"

enum { Waiters = 6 };
static pthread_mutex_t Mutex = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t Changed = PTHREAD_COND_INITIALIZER;
static _Atomic int Arrived;
static int IsReady;

APART void *queuer(void *Unused) {
  ++Arrived;
  pthread_mutex_lock(&Mutex);
  pthread_mutex_unlock(&Mutex);
  return Unused;
}

APART void *sleeper(void *Unused) {
  pthread_mutex_lock(&Mutex);
  ++Arrived;
  while (!IsReady)
    pthread_cond_wait(&Changed, &Mutex);
  pthread_mutex_unlock(&Mutex);
  return Unused;
}

static INLINED void start(pthread_t *Threads, void *(*Body)(void *)) {
  TIMES(Waiters) REQUIRE(!pthread_create(&Threads[Round], NULL, Body, NULL));
  while (Arrived < Waiters)
    usleep(1000);
}

APART void hog(pthread_t *Threads, int UsesCondition) {
  pthread_mutex_lock(&Mutex);
  if (UsesCondition) {
    IsReady = 1;
    pthread_cond_broadcast(&Changed);
  } else {
    start(Threads, queuer);
  }
  usleep(100000);
  pthread_mutex_unlock(&Mutex);
}

int main(int Count, char **Arguments) {
  (void)Arguments;
  pthread_t Threads[Waiters];
  if (Count > 1) {
    start(Threads, sleeper);
    // This wait is for the condition, and is nobody's fault.
    usleep(200000);
  }
  const double Start = MILLISECONDS();
  hog(Threads, Count > 1);
  printf("%f\n", MILLISECONDS() - Start);
  TIMES(Waiters) pthread_join(Threads[Round], NULL);
}
