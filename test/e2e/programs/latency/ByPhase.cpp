// The same functions in several phases.

#include "test/e2e/programs/Modes.h"

#include <dwell.h>

APART void step() { BUSY_MS(5); }

void twoPhases() {
  TIMES(2) {
    const dwell::Phase Part(Round ? "save" : "load",
                            Round ? nullptr : "big.txt");
    for (int Left = Round ? 10 : 40; Left; --Left)
      step();
  }
}

void *workInPhase(void *Unused) {
  const dwell::Phase Inner("inner");
  WORK();
  return Unused;
}

APART void forkInPhase() {
  dwell_phase_begin("outer", nullptr);
  if (fork())
    wait(nullptr);
}

void threadsAndChildren() {
  WORK();
  ON_THREADS(3, workInPhase);
  forkInPhase();
  WORK();
  dwell_phase_end("outer");
  WORK();
}

template <int Level> APART void nest() {
  const dwell::Phase Own(Level == 1 ? "deepest" : "level");
  if constexpr (Level > 1)
    nest<Level - 1>();
  WORK();
}

void deepNesting() { nest<40>(); }

void manyPhases() {
  dwell_site *Sites[200];
  TIMES(200) Sites[Round] = dwell_site_for("script", "many", (int)Round);
  const double Before = memoryKiB();
  TIMES(10'000) {
    char Name[32];
    snprintf(Name, sizeof Name, "file %ld", Round);
    const dwell::Phase Own(Name);
    for (dwell_site *Each : Sites)
      dwell_finish_call(dwell_start_call(Each));
  }
  SAY("%f", memoryKiB() - Before);
}

int main(int Count, char **Arguments) {
  MODE(twoPhases);
  MODE(threadsAndChildren);
  MODE(deepNesting);
  MODE(manyPhases);
  return 1;
}
