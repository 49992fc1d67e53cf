// One of two calls to a function is marked external.

#include "test/e2e/programs/Program.h"

#include <dwell.h>

int compress(int Span);

APART void archive(void) {
  int First = DWELL_EXTERNAL_CALL(compress(80));
  REQUIRE(First + compress(60) == 140);
}

int main(void) { archive(); }
