#include "rt/abi/CpuScale.h"

#include <gtest/gtest.h>

#include <random>

namespace dwell {
namespace {

constexpr uint64_t Year = 365 * 24 * 3600 * uint64_t{1'000'000'000};

TEST(CpuScale, YearsOfCpuTimeDoNotOverflow) {
  EXPECT_EQ(cpuShare(4 * Year, Year), WholeShare / 4);
  EXPECT_EQ(partOf(dividedBySamples(6 * Year, 3 * Year), Year, 3 * Year),
            2 * Year);
}

TEST(CpuScale, APartIsExactWhateverTheProduct) {
  std::mt19937_64 Random(1);
  for (int Round = 0; Round < 10000; ++Round) {
    const uint64_t Amount = Random() >> Random() % 64,
                   Whole = Random() >> Random() % 64 | 1,
                   Part = Random() % Whole;
    ASSERT_EQ(partOf(Amount, Part, Whole),
              static_cast<uint64_t>(
                  __extension__ static_cast<unsigned __int128>(Amount) * Part /
                  Whole));
  }
  EXPECT_EQ(partOf(5, 0, 0), 0U);
}

TEST(CpuScale, RowsWithinTheKernelsFigureKeepAll) {
  EXPECT_EQ(cpuShare(104'000'000, 100'000'000), WholeShare);
  EXPECT_EQ(cpuShare(200'000'000, 100'000'000), WholeShare / 2);
}

TEST(CpuScale, FewSamplesDivideOnlyAPartOfTheirRow) {
  EXPECT_EQ(dividedBySamples(100, 34), 100U);
  EXPECT_EQ(dividedBySamples(100, 33), 99U);
}

} // namespace
} // namespace dwell
