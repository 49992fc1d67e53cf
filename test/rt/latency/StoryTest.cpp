#include "rt/latency/Story.h"

#include <random>

#include <gtest/gtest.h>

#include "rt/tree/CallTree.h"

namespace dwell {
namespace {

Row Rows[2000];

uint64_t timeOf(Story &Whole, const Row *Only = nullptr) {
  uint64_t Sum = 0;
  for (const RowTime &Each : Whole)
    Sum += !Only || Each.Context == Only ? Each.Ns : 0;
  return Sum;
}

TEST(Story, EstimatesFillWhatExactPartsLeave) {
  Story Whole = {};
  Whole.addLook({&Rows[0], 600, 500, true});
  Whole.addLook({&Rows[1], 50, 0, false});
  Whole.addLook({&Rows[2], 150, 150, false});
  Whole.fit(1000);
  EXPECT_EQ(timeOf(Whole, &Rows[0]), 600U);
  EXPECT_EQ(timeOf(Whole, &Rows[1]), 100U);
  EXPECT_EQ(Whole.begin()[2].WaitNs, 300U);
  EXPECT_EQ(Whole.numEstimates(), 2U);
}

TEST(Story, AShortLookDoesNotStandForALongTime) {
  Story Whole = {};
  Whole.addLook({&Rows[0], 10, 0, false});
  Whole.fit(1'000'000);
  EXPECT_EQ(timeOf(Whole), 30U);
}

TEST(Story, NeverExceedsItsCall) {
  std::mt19937_64 Random(1);
  for (int Round = 0; Round < 500; ++Round) {
    auto Time = [&] { return Random() >> (16 + Random() % 48); };
    Story Whole = {};
    for (int Left = Round % 200; Left--;)
      Whole.addLook({&Rows[Random() % 300], Time() + 1, Time(), Left % 3 == 0});
    const uint64_t Duration = Time();
    Whole.fit(Duration);
    ASSERT_LE(timeOf(Whole), Duration);
    for (const RowTime &Each : Whole)
      ASSERT_LE(Each.WaitNs, Each.Ns);
  }
}

TEST(Story, KeepsTheSharesOfLargeRowsAmongVeryManySmallOnes) {
  std::minstd_rand Random(2);
  Story Whole = {};
  constexpr int Looks = 100'000;
  // The first row has a fifth throughout, and the second half of the last
  // fifth.
  for (int I = 0; I < Looks; ++I) {
    const unsigned Tenth = Random() % 10;
    const bool IsLate = I >= Looks / 5 * 4 && Tenth >= 5;
    Whole.addLook({&Rows[Tenth < 2 ? 0
                         : IsLate  ? 1
                                   : 2 + Random() % 1998],
                   1000, 0, false});
  }
  Whole.fit(Looks * 1000);
  EXPECT_NEAR(timeOf(Whole), Looks * 1000, Looks);
  EXPECT_NEAR(timeOf(Whole, &Rows[0]), Looks * 200, Looks * 20);
  EXPECT_NEAR(timeOf(Whole, &Rows[1]), Looks * 100, Looks * 30);
}

} // namespace
} // namespace dwell
