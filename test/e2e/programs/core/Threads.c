// More threads than cores call one function.

#include "test/e2e/programs/Program.h"

APART void leaf(void) { EFFECT(); }

void *worker(void *Argument) {
  TIMES(500000) leaf();
  return Argument;
}

int main(void) { ON_THREADS(8, worker); }
