#ifndef DWELL_TEST_E2E_PROGRAMS_CORE_IDENTITY_H
#define DWELL_TEST_E2E_PROGRAMS_CORE_IDENTITY_H

#include "test/e2e/programs/Program.h"

APART inline void everywhere() { EFFECT(); }
void elsewhere();

#endif // DWELL_TEST_E2E_PROGRAMS_CORE_IDENTITY_H
