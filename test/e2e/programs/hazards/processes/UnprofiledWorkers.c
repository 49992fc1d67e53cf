// An unprofiled host, like Python, whose workers call a profiled library and
// end without running exit handlers. Compiled with -DLATE, it is a library of
// the host's that is loaded after the profiled one.

#include "test/e2e/programs/Program.h"

#include <dlfcn.h>

#ifdef LATE
void leave(void) { _exit(3); }
#else
int main(void) {
  void (*Entry)(void) = dlsym(dlopen("./work.so", RTLD_LAZY), "entry");
  void (*Leave)(void) = dlsym(dlopen("./late.so", RTLD_LAZY), "leave");
  TIMES(4) {
    if (!fork()) {
      Entry();
      if (Round == 0)
        _exit(1);
      if (Round == 1)
        _Exit(2);
      if (Round == 2)
        Leave();
      REQUIRE(execv("./absent", (char *[]){"absent", NULL}) && errno == ENOENT);
      Entry();
      execvp("sh", (char *[]){"sh", "-c", "exit 4", NULL});
    }
    int Status = 0;
    wait(&Status);
    printf("%d ", WEXITSTATUS(Status));
    fflush(stdout);
  }
}
#endif
