#include "rt/threads/SampleShare.h"

#include "rt/tree/CallTree.h"

#include <gtest/gtest.h>

#include <random>

namespace dwell {
namespace {

constexpr uint64_t TickGap = 6000, SampleGap = 4000, HundredTicks = 600'000;

enum class Samples : uint8_t { None, AtRandom, InStep };

struct SampleShareTest : testing::Test {
  SampleShare Shared = {};
  Row Rows[50] = {};
  std::mt19937 Random{1};
  double ByTicks = 0, BySamples = 0;

  const Row *anyRow() { return &Rows[Random() % std::size(Rows)]; }

  /// Returns the samples' share of the span.
  double run(uint64_t Span, Samples Come) {
    ByTicks = BySamples = 0;
    for (uint64_t Now = 1000; Now <= Span; Now += 1000) {
      if (Come != Samples::None && Now % SampleGap == 0)
        BySamples += static_cast<double>(Shared.giveOut(
            SampleGap, Come == Samples::InStep ? Rows : anyRow()));
      if (Now % TickGap == 0)
        ByTicks += TickGap - static_cast<double>(
                                 Shared.holdBack(TickGap, anyRow(), true));
    }
    return BySamples / static_cast<double>(Span);
  }
};

TEST_F(SampleShareTest, FollowsHowOftenEachLooksAndKeepsTheTotal) {
  EXPECT_NEAR(run(HundredTicks, Samples::AtRandom), 0.55, 0.05);
  EXPECT_NEAR(ByTicks + BySamples, HundredTicks, TickGap);
}

TEST_F(SampleShareTest, SamplesInStepWithTheProgramGetAlmostNone) {
  EXPECT_LT(run(HundredTicks, Samples::InStep), 0.05);
}

TEST_F(SampleShareTest, FadesInALongRun) {
  run(500 * HundredTicks, Samples::AtRandom);
  EXPECT_LT(run(HundredTicks, Samples::AtRandom), 0.03);
}

TEST_F(SampleShareTest, TicksGiveAllOnceSamplesStop) {
  run(HundredTicks, Samples::None);
  EXPECT_EQ(ByTicks, HundredTicks);
  run(HundredTicks, Samples::AtRandom);
  run(3 * HundredTicks, Samples::None);
  run(HundredTicks, Samples::None);
  EXPECT_NEAR(ByTicks, HundredTicks, 600);
}

} // namespace
} // namespace dwell
