// Judges figures that are off by chance in any one run.

#ifndef DWELL_TEST_SUPPORT_TRIALS_H
#define DWELL_TEST_SUPPORT_TRIALS_H

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <map>

namespace dwell::test {

using NamedErrors = std::map<std::string, double>;

/// Expects the median of each error that \p RunOnce returns to be within
/// \p Tolerance of 0. A median removes chance and stalls of the machine, but
/// keeps a bias. One that is outside after \p Runs gets up to five times as
/// many.
template <class Function>
void expectNoBias(size_t Runs, double Tolerance, Function RunOnce) {
  std::map<std::string, std::vector<double>> All;
  NamedErrors Medians;
  auto IsOutside = [&](const auto &Each) {
    return !(std::abs(Each.second) <= Tolerance);
  };
  for (size_t Done = 1; Done <= 5 * Runs; ++Done) {
    for (const auto &[Name, Error] : NamedErrors(RunOnce())) {
      std::vector<double> &Errors = All[Name];
      Errors.insert(std::upper_bound(Errors.begin(), Errors.end(), Error),
                    Error);
      Medians[Name] = (Errors[(Done - 1) / 2] + Errors[Done / 2]) / 2;
    }
    if (Done % Runs == 0 &&
        std::none_of(Medians.begin(), Medians.end(), IsOutside))
      break;
  }
  for (const auto &[Name, Median] : Medians) {
    std::printf("%s: %+.2f in %zu runs\n", Name.c_str(), Median,
                All[Name].size());
    EXPECT_NEAR(Median, 0, Tolerance) << Name;
  }
}

} // namespace dwell::test

#endif
