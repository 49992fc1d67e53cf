#include "rt/threads/ReadCost.h"

#include <gtest/gtest.h>

namespace dwell {
namespace {

uint64_t costAfter(const ReadCost::Batch &Seen) {
  ReadCost Cost = {};
  Cost.set({10, 800});
  Cost.lowerTo(Seen);
  return Cost.of(1);
}

TEST(ReadCost, FallsToThatOfAQuickerBatch) {
  EXPECT_EQ(costAfter({1000, 40'000}), 40U);
}

TEST(ReadCost, IsNotRaisedByTheCodeBetweenProbes) {
  EXPECT_EQ(costAfter({1000, 500'000}), 80U);
}

TEST(ReadCost, StaysForASmallGainOrAShortBatch) {
  EXPECT_EQ(costAfter({1000, 78'000}), 80U);
  EXPECT_EQ(costAfter({10, 400}), 80U);
  EXPECT_EQ(costAfter({0, 0}), 80U);
}

TEST(ReadCost, StaysWhenTheClockStoodStill) {
  EXPECT_EQ(costAfter({1000, 0}), 80U);
  EXPECT_EQ(costAfter({1000, 3000}), 80U);
}

} // namespace
} // namespace dwell
