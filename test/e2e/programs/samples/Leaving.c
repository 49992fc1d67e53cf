// Ends in a function that does nothing but call exit.

#include "test/e2e/programs/Modes.h"

APART void rest(void) {
  usleep(200000);
  REQUIRE(!fclose(fopen("ended", "w")));
}

APART void leave(void) { exit(0); }

int main(void) {
  rest();
  WORK();
  leave();
}
