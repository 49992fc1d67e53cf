// Three threads each grow a tree of 12,000 rows, with calls open as it grows.

#include "test/e2e/programs/Maze.h"

void *explorer(void *Argument) {
  TIMES(2 * MazePaths) walk(Round);
  return Argument;
}

int main(void) { ON_THREADS(3, explorer); }
