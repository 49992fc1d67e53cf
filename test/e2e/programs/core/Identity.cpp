// Functions that share a name, and a function that two units share.

#include "test/e2e/programs/core/Identity.h"

APART static void local() { EFFECT(); }
APART void print(int) { EFFECT(); }
APART void print(char) { EFFECT(); }

int main() {
  TIMES(4) local();
  TIMES(2) everywhere();
  elsewhere();
  print(1);
  TIMES(6) print('a');
}
