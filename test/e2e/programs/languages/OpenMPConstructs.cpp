// Each function holds one kind of construct. It checks its own results, since
// the pass changes what libomp is given.

#include "test/e2e/programs/Program.h"

#include <dwell.h>

extern "C" void omp_set_max_active_levels(int); // NOLINT(*-identifier-naming)

volatile int Never = 0, Always = 1;

APART void leaf() { EFFECT(); }

// The optimiser inlines this one.
static void twoRegions() {
#pragma omp parallel num_threads(3)
  leaf();
  long Sum = 0;
#pragma omp parallel for num_threads(4) reduction(+ : Sum)
  for (int I = 0; I < 100; ++I) {
    leaf();
    Sum += I;
  }
  REQUIRE(Sum == 4950);
}

APART void serialized() {
#pragma omp parallel if (0)
  leaf();
  TIMES(2) {
#pragma omp parallel num_threads(3) if (Round ? Always : Never)
    leaf();
  }
}

APART void nested() {
  omp_set_max_active_levels(2);
#pragma omp parallel num_threads(2)
#pragma omp parallel num_threads(3)
  leaf();
}

APART void league() {
#pragma omp teams num_teams(1)
  leaf();
}

struct Odd {
  char Bytes[3];
};

APART void spawn(long &Sum) {
  const Odd Small = {{1, 2, 3}};
  for (int I = 0; I < 20; ++I) {
#pragma omp task firstprivate(Small) shared(Sum) if (I % 2)
    {
      leaf();
#pragma omp atomic
      Sum += Small.Bytes[2] + I;
    }
  }
#pragma omp task untied
  {
    leaf();
#pragma omp taskyield
    leaf();
  }
#pragma omp taskloop num_tasks(50) firstprivate(Small) shared(Sum)
  for (int I = 0; I < 100; ++I) {
    leaf();
#pragma omp atomic
    Sum += Small.Bytes[2];
  }
}

APART void tasks() {
  long Sum = 0;
#pragma omp parallel num_threads(3)
#pragma omp single
  {
    const dwell::Phase Spawning("spawning");
    spawn(Sum);
  }
  REQUIRE(Sum == 60 + 190 + 300);
}

APART int fib(int N) {
  if (N < 2)
    return N;
  int A, B;
#pragma omp task shared(A)
  A = fib(N - 1);
#pragma omp task shared(B)
  B = fib(N - 2);
#pragma omp taskwait
  return A + B;
}

APART void recursive() {
#pragma omp parallel num_threads(3)
#pragma omp single
  REQUIRE(fib(18) == 2584);
}

int main() {
  {
    const dwell::Phase First("first");
    twoRegions();
  }
  serialized();
  nested();
  league();
  tasks();
  recursive();
}
