#include "rt/sampling/TickPace.h"

#include <gtest/gtest.h>

namespace dwell {
namespace {

/// Returns the share of a core that ticks of \p CostNs take in \p SpanNs.
double shareOfCore(TickPace &Pace, uint64_t CostNs, uint64_t SpanNs) {
  constexpr uint64_t Batch = 16;
  uint64_t CpuNs = 0, WallNs = 0;
  while (WallNs < SpanNs) {
    const uint64_t BatchNs = Batch * Pace.periodNs();
    Pace.spend(Batch, Batch * CostNs, BatchNs);
    CpuNs += Batch * CostNs;
    WallNs += BatchNs;
  }
  return static_cast<double>(CpuNs) / static_cast<double>(WallNs);
}

TEST(TickPace, CheapTicksKeepTheFullRate) {
  TickPace Pace = {};
  shareOfCore(Pace, 3000, 60 * Second);
  EXPECT_EQ(Pace.periodNs(), Millisecond);
}

TEST(TickPace, DearTicksStayUnderHalfAPercentOfACore) {
  for (const uint64_t CostNs : {5000, 18'000, 40'000}) {
    TickPace Pace = {};
    const double Share = shareOfCore(Pace, CostNs, 10 * Second);
    EXPECT_LT(Share, 0.005) << CostNs;
    EXPECT_GT(Share, 0.003) << CostNs;
  }
}

TEST(TickPace, AShortRunAndABurstAfterAPauseGetTheFullRate) {
  TickPace Pace = {};
  shareOfCore(Pace, 18'000, 90 * Millisecond);
  EXPECT_EQ(Pace.periodNs(), Millisecond);
  shareOfCore(Pace, 18'000, 10 * Second);
  EXPECT_GT(Pace.periodNs(), 5 * Millisecond);
  Pace.spend(16, uint64_t{16} * 18'000, 2 * Second);
  EXPECT_EQ(Pace.periodNs(), Millisecond);
}

TEST(TickPace, BriefWaitsGetTheFullRateForAFewSeconds) {
  TickPace Pace = {};
  shareOfCore(Pace, 40'000, Second);
  uint64_t FastTicks = 0;
  for (int Batch = 0; Batch != 1000; ++Batch) {
    Pace.noteBriefWaits();
    shareOfCore(Pace, 40'000, 1);
    FastTicks += Pace.periodNs() == Millisecond ? 16 : 0;
  }
  EXPECT_NEAR(FastTicks, 3000, 16);
  EXPECT_EQ(Pace.periodNs(), 10 * Millisecond);
}

TEST(TickPace, NeverFallsBelowAHundredTicksASecond) {
  TickPace Pace = {};
  shareOfCore(Pace, Millisecond, 10 * Second);
  EXPECT_EQ(Pace.periodNs(), 10 * Millisecond);
}

} // namespace
} // namespace dwell
