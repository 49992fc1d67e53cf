// It has probes, and EveryInstruction.cpp steps through it.

#include <stdlib.h>

static volatile int Sink;

__attribute__((noinline)) void probedLeaf(void (*Inside)(void)) {
  for (int I = 0; I < 2; ++I)
    Sink += rand();
  Inside();
  ++Sink;
}

void probed(void (*Inside)(void)) {
  probedLeaf(Inside);
  ++Sink;
}
