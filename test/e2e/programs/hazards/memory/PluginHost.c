// Opens, runs and closes the libraries that its arguments name, in turn, and
// prints the memory in KiB that each turn adds once all have been seen. With
// RENAME set, a library has a new name each time.

#include "test/e2e/programs/Modes.h"

#include <dlfcn.h>

enum { WarmUp = 100, Turns = 600 };

int main(int Count, char **Arguments) {
  double Before = 0;
  TIMES(WarmUp + Turns) {
    if (Round == WarmUp)
      Before = memoryKiB();
    const char *File = Arguments[1 + Round % (Count - 1)];
    char Alias[32];
    snprintf(Alias, sizeof Alias, "./alias-%ld.so", Round);
    const int IsRenamed = getenv("RENAME") && !link(File, Alias);
    void *Library = dlopen(IsRenamed ? Alias : File, RTLD_NOW);
    REQUIRE(Library);
    ((int (*)(void))dlsym(Library, "run"))();
    dlclose(Library);
    unlink(Alias);
  }
  printf("%f\n", (memoryKiB() - Before) / Turns);
}
