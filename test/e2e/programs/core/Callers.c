// The caller that calls least costs most.

#include "test/e2e/programs/Program.h"

APART void query(double Span) { BUSY_MS(Span); }
APART void chatty(void) { TIMES(500) query(0); }
APART void greedy(void) { query(150); }

int main(void) {
  chatty();
  greedy();
}
