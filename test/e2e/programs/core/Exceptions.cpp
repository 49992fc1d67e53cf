// Exceptions pass through frames with and without cleanups.

#include "test/e2e/programs/Program.h"

void shielded(void (*Body)(), void (*OnFailure)());

struct Lock {
  APART ~Lock() { EFFECT(); }
};

APART void fail() { throw 7; }
APART void report() { EFFECT(); }

APART void transact() {
  Lock Held;
  fail();
}

APART void relay() {
  try {
    fail();
  } catch (...) {
    report();
    throw;
  }
}

APART void retry() {
  TIMES(300) {
    try {
      transact();
    } catch (int) {
      report();
    }
  }
}

int main() {
  retry();
  shielded(transact, report);
  shielded(fail, report);
  shielded(relay, report);
  BUSY_MS(100);
}
