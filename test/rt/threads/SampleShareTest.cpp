#include "rt/threads/SampleShare.h"

#include <gtest/gtest.h>

namespace dwell {
namespace {

constexpr uint64_t TickGap = 6000, SampleGap = 4000;

struct Given {
  double ByTicks = 0, BySamples = 0;
};

Given run(SampleShare &Shared, uint64_t Span, bool HasSamples) {
  Given Sum;
  for (uint64_t Now = 1000; Now <= Span; Now += 1000) {
    if (HasSamples && Now % SampleGap == 0)
      Sum.BySamples += static_cast<double>(Shared.giveOut(SampleGap));
    if (Now % TickGap == 0)
      Sum.ByTicks +=
          TickGap - static_cast<double>(Shared.holdBack(TickGap, TickGap));
  }
  return Sum;
}

TEST(SampleShare, FollowsHowOftenEachLooksAndKeepsTheTotal) {
  SampleShare Shared = {};
  const Given Sum = run(Shared, 1'200'000, true);
  EXPECT_NEAR(Sum.ByTicks + Sum.BySamples, 1'200'000, TickGap);
  EXPECT_NEAR(Sum.BySamples / 1'200'000, 0.6, 0.02);
}

TEST(SampleShare, TicksGiveAllOnceSamplesStop) {
  SampleShare Shared = {};
  EXPECT_EQ(run(Shared, 120'000, false).ByTicks, 120'000);
  run(Shared, 120'000, true);
  run(Shared, 1'200'000, false);
  EXPECT_NEAR(run(Shared, 1'200'000, false).ByTicks, 1'200'000, 1200);
}

} // namespace
} // namespace dwell
