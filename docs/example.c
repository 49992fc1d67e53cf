// Ranks the readings of a slow sensor. dwell tells the time that it computes
// from the time that it waits.

#include <dwell.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { Batches = 40, Readings = 30000 };

// Stands for a device or a service: its time is no caller's self time.
DWELL_EXTERNAL static void readSensor(unsigned *Values) {
  usleep(4000);
  for (int I = 0; I < Readings; ++I)
    Values[I] = (unsigned)rand();
}

// DWELL_KEEP gives a function a row even where the compiler inlines it.
DWELL_KEEP static void smooth(unsigned *Values) {
  for (int Pass = 0; Pass < 60; ++Pass)
    for (int I = 1; I < Readings; ++I)
      Values[I] = Values[I] / 8 * 7 + Values[I - 1] / 9;
}

static int compare(const void *Left, const void *Right) {
  unsigned A = *(const unsigned *)Left, B = *(const unsigned *)Right;
  return (A > B) - (A < B);
}

DWELL_KEEP static unsigned median(unsigned *Values) {
  qsort(Values, Readings, sizeof *Values, compare);
  return Values[Readings / 2];
}

DWELL_KEEP static unsigned processBatch(void) {
  static unsigned Values[Readings];
  readSensor(Values);
  smooth(Values);
  return median(Values);
}

int main(void) {
  unsigned long Sum = 0;
  for (int I = 0; I < Batches; ++I)
    Sum += processBatch();
  printf("mean of %d medians: %lu\n", Batches, Sum / Batches);
}
