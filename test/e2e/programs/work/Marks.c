#include "test/e2e/programs/Program.h"

#include <dwell.h>

static volatile long Sink, Trips = 100000;

#define LOOP(Count) TIMES(Count) Sink = Sink + 1

APART void plain(void) { LOOP(Trips); }
DWELL_KEEP static INLINED void kept(void) { LOOP(2 * Trips); }
DWELL_TIMED APART void timed(void) { LOOP(3 * Trips); }
DWELL_EXTERNAL APART void external(void) { LOOP(4 * Trips); }
DWELL_SKIP APART void skipped(void) { LOOP(50 * Trips); }

APART void host(void) {
  kept();
  timed();
  external();
  skipped();
  const dwell_call Call = dwell_start_call(dwell_site_for("script", "a.js", 1));
  LOOP(5 * Trips);
  dwell_finish_call(Call);
  LOOP(6 * Trips);
}

int main(void) {
  plain();
  host();
}
