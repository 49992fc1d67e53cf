// Judges figures that are off by chance in any one run.

#ifndef DWELL_TEST_SUPPORT_TRIALS_H
#define DWELL_TEST_SUPPORT_TRIALS_H

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <vector>

namespace dwell::test {

using NamedErrors = std::map<std::string, double>;

/// Chance and stalls of the machine put single runs past \p Tolerance, on
/// either side. A bias puts six in seven on one side. Samples that keep step
/// with the program err widely on both, so most runs are four times as far off.
inline bool isBeyondChance(const std::vector<double> &Errors,
                           double Tolerance) {
  size_t Above = 0, Below = 0, Wide = 0;
  for (const double Each : Errors) {
    Above += !(Each <= Tolerance);
    Below += Each < -Tolerance;
    Wide += std::abs(Each) > 4 * Tolerance;
  }
  return 7 * std::max(Above, Below) >= 6 * Errors.size() ||
         2 * Wide > Errors.size();
}

/// Runs \p RunOnce seven times, and judges each error that it returns. There
/// are so many such figures that one is now and then beyond chance by chance.
/// So that takes seven more runs, and all fourteen are judged.
template <class Function>
void expectNoBias(double Tolerance, Function RunOnce) {
  std::map<std::string, std::vector<double>> All;
  const auto AddRuns = [&] {
    for (int Done = 0; Done < 7; ++Done)
      for (const auto &[Name, Error] : NamedErrors(RunOnce()))
        All[Name].push_back(Error);
  };
  AddRuns();
  if (std::any_of(All.begin(), All.end(), [&](const auto &Each) {
        return isBeyondChance(Each.second, Tolerance);
      }))
    AddRuns();
  for (auto &[Name, Errors] : All) {
    std::sort(Errors.begin(), Errors.end());
    std::printf("%s: %+.2f\n", Name.c_str(), Errors[Errors.size() / 2]);
    EXPECT_FALSE(isBeyondChance(Errors, Tolerance))
        << Name << ": " << testing::PrintToString(Errors);
  }
}

} // namespace dwell::test

#endif
