// A real profile for the exports: templates, recursion, lines and an external.

#include <dwell.h>
#include <unistd.h>

static volatile double Sink;

template <typename Number> DWELL_KEEP void accumulate(Number Count) {
  for (int I = 0; I < Count; ++I)
    Sink = Sink + static_cast<Number>(I);
}

DWELL_LINES static void descend(int Depth) {
  accumulate(1000 * Depth);
  if (Depth > 0)
    descend(Depth - 1);
  usleep(100);
}

int main() {
  descend(6);
  accumulate(50000.0);
}
