#ifndef DWELL_TEST_E2E_PROGRAMS_HAZARDS_MEMORY_ADDRESSSPACE_H
#define DWELL_TEST_E2E_PROGRAMS_HAZARDS_MEMORY_ADDRESSSPACE_H

#include "test/e2e/programs/Modes.h"

#include <fcntl.h>

/// Returns the size of all of the process's mappings.
static inline double addressSpaceKiB() {
  char Pages[64] = "";
  const int File = open("/proc/self/statm", O_RDONLY);
  REQUIRE(read(File, Pages, sizeof Pages - 1) > 0);
  close(File);
  return atof(Pages) * getpagesize() / 1024;
}

#endif // DWELL_TEST_E2E_PROGRAMS_HAZARDS_MEMORY_ADDRESSSPACE_H
