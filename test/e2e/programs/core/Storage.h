#ifndef DWELL_TEST_E2E_PROGRAMS_CORE_STORAGE_H
#define DWELL_TEST_E2E_PROGRAMS_CORE_STORAGE_H

#include <dwell.h>

DWELL_EXTERNAL void load(bool Missing);

struct Storage {
  virtual void sync() = 0;
};
Storage &storage();

#endif // DWELL_TEST_E2E_PROGRAMS_CORE_STORAGE_H
