// A marked function of a library calls back and sets errno.

#include "test/e2e/programs/Program.h"

#include <dwell.h>

DWELL_EXTERNAL int forEachRecord(void (*Visit)(void));
int compress(int Span);

APART void onRecord(void) { BUSY_MS(20); }
APART void scan(void) {
  REQUIRE(forEachRecord(onRecord) == -1 && errno == ERANGE);
}

int main(void) {
  scan();
  compress(80);
}
