// A plugin for Opener.c that uses the usual allocator.

#include <cstdlib>
#include <cstring>

void *volatile Kept;
void *(*volatile Allocate)(size_t) = malloc;

extern "C" int work() {
  for (int I = 0; I < 3; ++I) {
    Kept = malloc(1);
    Kept = Allocate(10);
    Kept = new char[100];
    delete[] static_cast<char *>(Kept = new char[1000]);
    free(Kept = strdup("9 letters"));
  }
  return 0;
}

extern "C" void take(void *Block) { free(Block); }
