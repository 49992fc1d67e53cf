// Opens ./libplugin.so with the flags FLAGS. It hands the plugin blocks to free
// and frees some of the plugin's.

#define _GNU_SOURCE
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>

#ifndef FLAGS
#define FLAGS RTLD_NOW
#endif
#ifndef OPEN
#define OPEN(File) dlopen(File, FLAGS)
#endif

__attribute__((noinline)) void *give(void) { return malloc(50); }

__attribute__((noinline)) int use(int (*Work)(void)) { return Work(); }

int main(void) {
  void *Plugin = OPEN("./libplugin.so");
  printf("%d\n", use((int (*)(void))dlsym(Plugin, "work")));
  void (*Take)(void *) = (void (*)(void *))dlsym(Plugin, "take");
  for (int I = 0; Take && I < 10; ++I)
    Take(give());
}
