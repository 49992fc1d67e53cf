#include "test/e2e/programs/Program.h"

#include <algorithm>
#include <vector>

static volatile long Sink, Trips = 100000;

APART void climb(long Count, long Fatal) {
  for (long Step = 0; Step < Count; ++Step) {
    if (Step == Fatal)
      throw Step;
    Sink = Sink + Step;
  }
}

APART void once() { climb(Trips, -Trips); }
APART void sevenTimes() { climb(7 * Trips, -Trips); }

APART void interrupted() {
  try {
    climb(Trips, Trips / 4);
  } catch (long) {
    EFFECT();
  }
}

APART void tick() { EFFECT(); }

APART void lines(long Count) {
  // clang-format off
  TIMES(Count) Sink = Sink + 1;     // [short]
  TIMES(4 * Count) Sink = Sink + 1; // [long]
  TIMES(Trips / 200) tick();        // [calls]
  // clang-format on
}

APART void search(const std::vector<long> &Values) {
  Sink = std::find(Values.begin(), Values.end(), 1) - Values.begin();
}

int main() {
  once();
  sevenTimes();
  interrupted();
  lines(Trips);
  search(std::vector<long>(Trips));
}
