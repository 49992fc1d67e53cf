// It has probes, and EveryInstruction.cpp steps through it.

#include <stdlib.h>

static volatile int sink;

__attribute__((noinline)) void probedLeaf(void (*inside)(void)) {
  for (int i = 0; i < 2; ++i)
    sink += rand();
  inside();
  ++sink;
}

void probed(void (*inside)(void)) {
  probedLeaf(inside);
  ++sink;
}
