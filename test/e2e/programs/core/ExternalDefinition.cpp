// Reaches externals by name, by pointer and through a base class.

#include "test/e2e/programs/Program.h"

#include "test/e2e/programs/core/Storage.h"

APART void apologise() { EFFECT(); }

int main() {
  TIMES(4) load(false);
  void (*volatile Loader)(bool) = load;
  TIMES(2) Loader(false);
  storage().sync();
  try {
    load(true);
  } catch (int) {
    apologise();
  }
}
