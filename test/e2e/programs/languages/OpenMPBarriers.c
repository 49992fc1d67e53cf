// In each region one thread sleeps, once the other is about to wait for it.

#include "test/e2e/programs/Program.h"

#include <stdatomic.h>

int omp_get_thread_num(void); // NOLINT(*-identifier-naming)

static atomic_int Arrived;

APART void keepWaiting(int Waiter) {
  if (omp_get_thread_num() == Waiter) {
    Arrived = 1;
    return;
  }
  while (!atomic_exchange(&Arrived, 0))
    usleep(100);
  usleep(100000);
}

APART void atBarrier(void) {
#pragma omp parallel num_threads(2)
  {
    keepWaiting(1);
#pragma omp barrier
  }
}

APART void afterLoop(void) {
#pragma omp parallel num_threads(2)
#pragma omp for schedule(static)
  for (int I = 0; I < 2; ++I)
    keepWaiting(1);
}

APART void atEnd(void) {
#pragma omp parallel num_threads(2)
  keepWaiting(0);
}

APART void firstIsLast(void) {
#pragma omp parallel num_threads(2)
  keepWaiting(1);
}

int main(void) {
  atBarrier();
  afterLoop();
  atEnd();
  firstIsLast();
}
