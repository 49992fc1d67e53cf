// A C program that opens a C++ library, and closes it before its block is
// freed.

#include <dlfcn.h>
#include <stdlib.h>

int main(void) {
  if (dlerror())
    return 3;
  void *Library = dlopen("./libplugin.so", RTLD_NOW);
  void *(*Plug)(void) = (void *(*)(void))dlsym(Library, "plug");
  void *Block = Plug();
  dlclose(Library);
  free(Block);
  return !Block;
}
