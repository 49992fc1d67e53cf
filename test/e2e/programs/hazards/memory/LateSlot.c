// run() has 60,000 sites take slots before late() does, and then makes late()
// the first probe of a thread. With LOADER defined, this is a program that does
// the same for a thread that is older than the library.

#include "test/e2e/programs/Program.h"

#ifdef LOADER

#include <dlfcn.h>
#include <sys/mman.h>

static pthread_barrier_t IsLoaded;
static void *Library;

static void *callLater(void *Unused) {
  pthread_barrier_wait(&IsLoaded);
  return ((void *(*)(void *))dlsym(Library, "late"))(Unused);
}

int main(int Count, char **Arguments) {
  pthread_t Early;
  pthread_barrier_init(&IsLoaded, NULL, 2);
  REQUIRE(!pthread_create(&Early, NULL, callLater, NULL));
  // The library comes to lie below this, so a read beyond its end crashes.
  mmap(NULL, 16 << 20, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  REQUIRE(Library = dlopen(Arguments[Count - 1], RTLD_NOW));
  ((void (*)(void))dlsym(Library, "run"))();
  pthread_barrier_wait(&IsLoaded);
  return pthread_join(Early, NULL);
}

#else

#include <dwell.h>

APART void *late(void *Unused) {
  EFFECT();
  return Unused;
}

void run(void) {
  for (int Line = 1; Line <= 60000; ++Line) {
    dwell_site *Site = dwell_site_for("filler", "script", Line);
    TIMES(20) dwell_finish_call(dwell_start_call(Site));
  }
  TIMES(1000) late(NULL);
  ON_THREADS(1, late);
}

#endif
