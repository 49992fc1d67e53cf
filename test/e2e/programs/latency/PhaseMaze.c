// Begins and ends phases at random places in a random walk of calls, with
// recursion and long jumps, and counts for itself the calls in each phase. It
// prints "PHASE FUNCTION CALLS" lines, in which a phase includes those inside
// it.

#include "test/e2e/programs/Program.h"

#include <setjmp.h>

#include <dwell.h>

enum { Phases = 3, Functions = 4, MaxOpen = 2 };

static const char *const Names[Phases] = {"red", "green", "blue"};
static long Calls[Phases][Functions];
static int Open[MaxOpen], NumOpen, TimesOpen[Phases];
static unsigned Seed = 1;
static jmp_buf *Landing;

static INLINED unsigned below(unsigned Limit) {
  return (Seed = Seed * 1103515245 + 12345) / 65536 % Limit;
}

static INLINED void note(int Function) {
  TIMES(Phases) Calls[Round][Function] += TimesOpen[Round] > 0;
}

static INLINED void endOne(void) {
  --TimesOpen[Open[--NumOpen]];
  dwell_phase_end(Names[Open[NumOpen]]);
}

static INLINED void changePhase(void) {
  if (NumOpen == MaxOpen || (NumOpen && below(2)))
    return endOne();
  ++TimesOpen[Open[NumOpen] = (int)below(Phases)];
  dwell_phase_begin(Names[Open[NumOpen++]], NULL);
}

APART static void leaf(void) { note(0); }
APART static void outer(int Depth);

APART static void wrapper(void) {
  note(1);
  changePhase();
  EFFECT();
}

APART static void guarded(int Depth) {
  note(2);
  jmp_buf Here, *const Before = Landing;
  Landing = &Here;
  if (!setjmp(Here)) {
    if (below(2))
      changePhase();
    outer(Depth);
  }
  Landing = Before;
  leaf();
}

APART static void outer(int Depth) {
  note(3);
  TIMES(Depth ? 4 : 0) {
    const unsigned Choice = below(40);
    if (Choice == 0)
      wrapper();
    else if (Choice == 1)
      changePhase();
    else if (Choice == 2 && Landing)
      longjmp(*Landing, 1);
    else if (Choice < 6)
      guarded(Depth - 1);
    else if (Choice < 20)
      outer(Depth - 1);
    leaf();
  }
}

int main(void) {
  TIMES(100000) outer(2);
  while (NumOpen)
    endOne();
  const char *const Symbols[Functions] = {"leaf", "wrapper", "guarded",
                                          "outer"};
  for (int Phase = 0; Phase < Phases; ++Phase)
    TIMES(Functions)
  printf("%s %s %ld\n", Names[Phase], Symbols[Round], Calls[Phase][Round]);
}
