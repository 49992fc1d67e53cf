// Takes snapshots while threads start, count and end.

#include "test/e2e/programs/Program.h"

#include <dwell.h>

enum { Workers = 30, CallsEach = 100000, NoRow = -1 };

static _Atomic int AllDone;

APART void leaf(void) { EFFECT(); }
APART void idle(void) { EFFECT(); }

static long long callsNow(const char *Name, int WithUnused) {
  long long Calls = NoRow;
  dwell_profile *Snapshot = dwell_snapshot(WithUnused);
  for (size_t I = 0; I < Snapshot->count; ++I)
    if (strcmp(Snapshot->rows[I]->name, Name) == 0)
      Calls = Snapshot->rows[I]->calls;
  dwell_profile_free(Snapshot);
  return Calls;
}

void *worker(void *Argument) {
  TIMES(CallsEach) leaf();
  return Argument;
}

void *manager(void *Argument) {
  for (int I = 0; I < Workers; ++I)
    ON_THREADS(1, worker);
  AllDone = 1;
  return Argument;
}

int main(void) {
  pthread_t Manager;
  pthread_create(&Manager, NULL, manager, NULL);
  for (long long Before = NoRow; !AllDone;) {
    long long Calls = callsNow("leaf", 0);
    REQUIRE(Before <= Calls && Calls <= Workers * CallsEach);
    Before = Calls;
  }
  pthread_join(Manager, NULL);
  printf("%lld %lld %lld\n", callsNow("leaf", 0), callsNow("idle", 0),
         callsNow("idle", 1));
}
