// Opens the libraries that its arguments name, has Asker.c ask, and dies of
// SIGTERM. A name after `+` is opened with RTLD_DEEPBIND.

#include "test/e2e/programs/Program.h"

#include <dlfcn.h>

__attribute__((weak)) void ask(void);

int main(int Count, char **Names) {
#ifndef STATIC
  for (int I = 1; I < Count; ++I)
    REQUIRE(Names[I][0] == '+' ? dlopen(Names[I] + 1, RTLD_LAZY | RTLD_DEEPBIND)
                               : dlopen(Names[I], RTLD_LAZY));
  void (*Late)(void) =
      Count > 1 ? dlsym(dlopen("./asker.so", RTLD_LAZY), "ask") : NULL;
  if (Late)
    Late();
#endif
  if (ask)
    ask();
  raise(SIGTERM);
}
