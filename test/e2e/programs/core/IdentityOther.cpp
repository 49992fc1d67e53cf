// The second unit of Identity.cpp.

#include "test/e2e/programs/core/Identity.h"

APART static void local() { EFFECT(); }

APART void elsewhere() {
  TIMES(7) local();
  TIMES(3) everywhere();
}

/// Nothing calls it, so --gc-sections drops it and its site.
void abandoned() { everywhere(); }
