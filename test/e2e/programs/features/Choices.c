// Calls one function through a wrapper, and directly on a named thread.

#include "test/e2e/programs/Program.h"

APART static void leaf(void) { EFFECT(); }

APART static void wrapper(void) {
  BUSY_MS(30);
  leaf();
  EFFECT();
}

static void *work(void *Unused) {
  pthread_setname_np(pthread_self(), "worker");
  TIMES(7) leaf();
  return Unused;
}

int main(void) {
  pthread_t Worker;
  REQUIRE(!pthread_create(&Worker, NULL, work, NULL));
  TIMES(3) wrapper();
  pthread_join(Worker, NULL);
}
