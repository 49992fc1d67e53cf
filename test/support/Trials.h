// Judges figures that are off by chance in any one run.

#ifndef DWELL_TEST_SUPPORT_TRIALS_H
#define DWELL_TEST_SUPPORT_TRIALS_H

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <map>

namespace dwell::test {

using NamedErrors = std::map<std::string, double>;

/// Runs \p RunOnce seven times, and judges each error that it returns.
///
/// Chance and stalls of the machine put single runs past \p Tolerance, on
/// either side. A bias puts six of the seven on one side. Samples that keep
/// step with the program err widely on both, which the median size of the
/// errors shows.
template <class Function>
void expectNoBias(double Tolerance, Function RunOnce) {
  constexpr size_t Runs = 7;
  std::map<std::string, std::vector<double>> All;
  for (size_t Done = 0; Done < Runs; ++Done)
    for (const auto &[Name, Error] : NamedErrors(RunOnce()))
      All[Name].push_back(Error);
  for (auto &[Name, Errors] : All) {
    std::sort(Errors.begin(), Errors.end());
    SCOPED_TRACE(Name + ": " + testing::PrintToString(Errors));
    std::printf("%s: %+.2f\n", Name.c_str(), Errors[Runs / 2]);
    EXPECT_LE(Errors[1], Tolerance);
    EXPECT_GE(Errors[Runs - 2], -Tolerance);
    std::sort(Errors.begin(), Errors.end(),
              [](double A, double B) { return std::abs(A) < std::abs(B); });
    EXPECT_LE(std::abs(Errors[Runs / 2]), 4 * Tolerance);
  }
}

} // namespace dwell::test

#endif
