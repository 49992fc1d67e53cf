// Takes a short sleep after each burst of calls, and prints how many
// milliseconds the sleeps took in all.

#include "test/e2e/programs/Modes.h"

int main(void) {
  double Slept = 0;
  for (int Nap = 0; Nap < 1200; ++Nap) {
    WORK();
    Slept -= MILLISECONDS();
    usleep(100);
    Slept += MILLISECONDS();
  }
  printf("%f\n", Slept);
}
