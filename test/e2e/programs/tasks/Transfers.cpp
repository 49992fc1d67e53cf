// Unless each symmetric transfer is a jump, this overflows the stack.

#include "test/e2e/programs/tasks/Job.h"

APART Job inner() { co_return; }
APART Job outer() { TIMES(1000000) co_await inner(); }

int main() {
  const Job Whole = outer();
  Whole.Frame.resume();
  afterResumption();
}
