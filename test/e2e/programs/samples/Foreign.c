#include "test/e2e/programs/samples/Foreign.h"

#include "test/e2e/programs/Program.h"

void foreignSleep(long Microseconds) { usleep(Microseconds); }

APART static void crunch(int Ms) { COMPUTE_MS(Ms); }

void foreignEncode(int Ms) {
  crunch(Ms);
  EFFECT();
}

void foreignDecode(int Ms) {
  crunch(Ms + 1);
  EFFECT();
}

void foreignCall(void (*Body)(void)) {
  Body();
  EFFECT();
}

static void *start(void *Body) {
  if (Body)
    ((void (*)(void))Body)();
  return NULL;
}

void foreignThread(void (*Body)(void)) {
  pthread_t Thread;
  REQUIRE(!pthread_create(&Thread, NULL, start, (void *)Body));
  pthread_join(Thread, NULL);
}
