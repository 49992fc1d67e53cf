// Prints the nanoseconds that an empty parallel region and an empty task take,
// as the least of many rounds. Compare a build by clang with one by dwell-cc.

#include <math.h>
#include <stdio.h>
#include <time.h>

enum { Rounds = 200, Each = 2000 };

static void regions(void) {
  for (int I = 0; I < Each; ++I) {
#pragma omp parallel
    __asm__ volatile("" ::: "memory");
  }
}

static void tasks(void) {
#pragma omp parallel
#pragma omp single
  for (int I = 0; I < Each; ++I) {
#pragma omp task
    __asm__ volatile("" ::: "memory");
  }
}

static double now(void) {
  struct timespec Time;
  clock_gettime(CLOCK_MONOTONIC, &Time);
  return 1e9 * (double)Time.tv_sec + (double)Time.tv_nsec;
}

static double nanoseconds(void (*Run)(void)) {
  double Least = INFINITY;
  for (int Round = 0; Round < Rounds; ++Round) {
    const double Start = now();
    Run();
    Least = fmin(Least, now() - Start);
  }
  return Least / Each;
}

int main(void) {
  printf("region %.0f\n", nanoseconds(regions));
  printf("task %.0f\n", nanoseconds(tasks));
}
