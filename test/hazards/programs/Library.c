// A library that works when it is called, when it is unloaded, and, if the
// variable AT_LOAD says how to go on afterwards, when it is loaded.

#include "test/hazards/programs/Modes.h"

void entry(void) { WORK(); }

__attribute__((constructor)) static void load(void) {
  const char *Then = getenv("AT_LOAD");
  if (!Then)
    return;
  entry();
  if (!strcmp(Then, "abort"))
    abort();
  exit(3);
}

__attribute__((destructor)) static void unload(void) { EFFECT(); }
