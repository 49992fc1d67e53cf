#include "rt/abi/Proportion.h"

#include <gtest/gtest.h>

#include <random>

namespace dwell {
namespace {

constexpr uint64_t Year = 365 * 24 * 3600 * uint64_t{1'000'000'000};

TEST(Proportion, YearsOfCpuTimeDoNotOverflow) {
  EXPECT_EQ(fitToKernel(2 * Year, 4 * Year, Year), Year / 2);
  EXPECT_EQ(partOf(dividedBySamples(6 * Year, 3 * Year), Year, 3 * Year),
            2 * Year);
}

TEST(Proportion, APartIsExactWhateverTheProduct) {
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

TEST(Proportion, PartsAddUpToTheAmount) {
  Proportion Left = {100, 3};
  EXPECT_EQ(Left.take(1), 33U);
  EXPECT_EQ(Left.take(1), 33U);
  EXPECT_EQ(Left.take(7), 34U);
  EXPECT_EQ(Left.take(1), 0U);
}

TEST(Proportion, RowsKeepNoMoreThanTheKernelsFigure) {
  EXPECT_EQ(fitToKernel(30, 90, 100), 30U);
  EXPECT_EQ(fitToKernel(30, 200, 100), 15U);
  EXPECT_EQ(fitToKernel(30, 200, 0), 30U);
}

TEST(Proportion, FewSamplesDivideOnlyAPartOfTheirRow) {
  EXPECT_EQ(dividedBySamples(100, 34), 100U);
  EXPECT_EQ(dividedBySamples(100, 33), 99U);
}

} // namespace
} // namespace dwell
