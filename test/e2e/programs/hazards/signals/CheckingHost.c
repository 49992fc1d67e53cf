// Checks its handler through an address that it looked up before any profiled
// code was loaded, as a Java VM does under -Xcheck:jni.

#include "test/e2e/programs/Modes.h"

#include <dlfcn.h>

static void onFault(int Signal) { _exit(Signal); }

int main(void) {
  __typeof__(sigaction) *Ask = dlsym(RTLD_DEFAULT, "sigaction");
  signal(SIGSEGV, onFault);
  void *Library = dlopen("./library.so", RTLD_NOW);
  REQUIRE(Library);
  int (*Answer)(void) = dlsym(Library, "answer");
  struct sigaction Seen;
  REQUIRE(!Ask(SIGSEGV, NULL, &Seen));
  SAY("%d, kept: %d\n", Answer(), Seen.sa_handler == onFault);
}
