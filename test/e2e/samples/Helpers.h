// What the tests of samples share.

#ifndef DWELL_TEST_E2E_SAMPLES_HELPERS_H
#define DWELL_TEST_E2E_SAMPLES_HELPERS_H

#include "test/support/Scenario.h"

#include <ctime>

namespace dwell::test {

/// Links \p Program with programs/samples/Foreign.c, which gets no probes.
inline Scenario withForeignCode(const std::string &Program) {
  return Scenario(Program).onlyAt("-O2").build(
      R"($PLAIN $OPT -c "$PROGRAMS/samples/Foreign.c"
         $CC $OPT "$SRC" Foreign.o -o app)");
}

/// Expects the contexts that end in \p Path to have about as many samples as
/// the kernel has timer interrupts in \p Spent of CPU time, and those to divide
/// it.
inline void expectSamples(const Profile &Run, const std::string &Path,
                          double Spent) {
  timespec Period;
  ASSERT_EQ(clock_getres(CLOCK_MONOTONIC_COARSE, &Period), 0);
  const double PeriodMs = 1e-6 * static_cast<double>(Period.tv_nsec);
  EXPECT_NEAR(static_cast<double>(Run.countSamplesAt(Path)) * PeriodMs, Spent,
              Spent / 2)
      << Path;
  EXPECT_NEAR(Run.sampledAt(Path), Spent, Spent / 4) << Path;
}

} // namespace dwell::test

#endif // DWELL_TEST_E2E_SAMPLES_HELPERS_H
