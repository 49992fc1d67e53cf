// Forks at the bottom of a path in a large tree. Each child prints how many
// pages it touched in getting to its first statement, and returns through the
// frames that it inherited.

#include "test/e2e/programs/Maze.h"

#include <sys/resource.h>

APART static void after(void) { EFFECT(); }

APART static int inner(void) {
  const int Child = fork();
  if (!Child) {
    struct rusage Used;
    getrusage(RUSAGE_SELF, &Used);
    printf("%ld\n", Used.ru_minflt);
  }
  TIMES(50000) after();
  return Child;
}

APART static void outer(void) {
  const int Child = inner();
  TIMES(50000) after();
  if (!Child)
    exit(0);
  wait(NULL);
}

int main(void) {
  outer();
  TIMES(20 * MazePaths) walk(Round);
  outer();
}
