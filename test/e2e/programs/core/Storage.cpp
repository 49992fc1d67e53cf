// External functions whose definitions dwell compiles.

#include "test/e2e/programs/core/Storage.h"

void load(bool Missing) {
  if (Missing)
    throw 404;
}

struct Tape : Storage {
  DWELL_EXTERNAL void sync() override {}
};

Storage &storage() {
  static Tape Only;
  return Only;
}
