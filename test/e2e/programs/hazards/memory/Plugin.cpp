// A library whose 200 functions have the same names in every copy of it.

#include "test/e2e/programs/Program.h"

#ifndef VARIANT
#define VARIANT 0
#endif

namespace {

template <int Depth> APART void descend() {
  if constexpr (Depth > 1)
    descend<Depth - 1>();
  EFFECT();
}

} // namespace

extern "C" int run() {
  descend<200>();
  return VARIANT;
}
