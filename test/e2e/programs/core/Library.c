// Stands for a library that is built without dwell.

#include "test/e2e/programs/Program.h"

int compress(int Span) {
  BUSY_MS(Span);
  return Span;
}

int forEachRecord(void (*Visit)(void)) {
  BUSY_MS(100);
  TIMES(3) Visit();
  errno = ERANGE;
  return -1;
}
