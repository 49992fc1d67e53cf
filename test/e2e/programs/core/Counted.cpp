// It is built with --dwell-count=functions. The first argument names a case.

#include "test/e2e/programs/Program.h"

#include <dwell.h>

#include <string_view>

extern "C" {

APART void tiny() { EFFECT(); }

APART void burn(int Ms) {
  COMPUTE_MS(Ms); // [burns]
}

DWELL_TIMED void heavy() {
  burn(40); // [heavy]
  EFFECT();
}

APART void light() {
  burn(10);
  EFFECT();
}

APART void rest() { usleep(30000); }
APART void nap() { usleep(5000); }

APART void *countMany(void *Unused) {
  TIMES(100000) tiny();
  return Unused;
}

APART void counts() {
  ON_THREADS(4, countMany);
  if (!fork()) {
    TIMES(1000) tiny();
    exit(0);
  }
  wait(nullptr);
  const dwell::Phase Serving("serve");
  TIMES(7) tiny();
}

APART void times() {
  TIMES(100000) tiny();
  {
    const dwell::Phase Serving("serve");
    TIMES(5) heavy(), light(), rest(), nap();
  }
  burn(50);
  dwell_profile *Taken = dwell_snapshot(0);
  for (size_t I = 0; I < Taken->count; ++I)
    if (!strcmp(Taken->rows[I]->symbol, "rest"))
      printf("%f\n", 1e-6 * static_cast<double>(Taken->rows[I]->inclusive_ns));
  dwell_profile_free(Taken);
}

APART int compare(const void *, const void *) {
  burn(50);
  return 0;
}

APART void callsBack() {
  int Keys[2] = {};
  TIMES(3) DWELL_EXTERNAL_CALL(qsort(Keys, 2, sizeof *Keys, compare));
}

APART DWELL_SKIP DWELL_EXTERNAL void refuse() { throw 1; }

APART void ask() {
  refuse();
  EFFECT();
}

APART void throws() {
  try {
    ask();
  } catch (int) {
    light();
  }
  burn(100);
  EFFECT();
}

static pthread_mutex_t Lock = PTHREAD_MUTEX_INITIALIZER;

APART void hold() {
  pthread_mutex_lock(&Lock);
  usleep(20000);
  pthread_mutex_unlock(&Lock);
  EFFECT();
}

APART void *contend(void *Unused) {
  TIMES(5) hold();
  return Unused;
}

APART void *jostle(void *Unused) {
  burn(20);
  EFFECT();
  return Unused;
}

APART void crowd() {
  ON_THREADS(12, jostle);
  TIMES(10) light();
}

APART void locks() { ON_THREADS(2, contend); }
}

int main(int, char **Arguments) {
  const std::string_view Case = Arguments[1];
  (Case == "counts"      ? counts
   : Case == "times"     ? times
   : Case == "callsBack" ? callsBack
   : Case == "crowd"     ? crowd
   : Case == "throws"    ? throws
                         : locks)();
  EFFECT();
}
