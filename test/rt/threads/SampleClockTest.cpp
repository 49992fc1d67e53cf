#include "rt/threads/SampleClock.h"

#include <gtest/gtest.h>

namespace dwell {
namespace {

TEST(SampleClock, ASampleIsTheKernelsWhenUserTimeStoodStill) {
  SampleClock Time = {};
  Time.start({100, 50});
  const SampleClock::Weights InProgram = Time.next({4100, 4050});
  EXPECT_EQ(InProgram.UserNs, 4000U);
  EXPECT_EQ(InProgram.KernelNs, 0U);
  const SampleClock::Weights InLongCall = Time.next({44100, 4050});
  EXPECT_EQ(InLongCall.UserNs, 0U);
  EXPECT_EQ(InLongCall.KernelNs, 40000U);
}

constexpr uint64_t KernelTickNs = 4'000'000;

/// Returns the weight of 250 samples that come after each \p GapNs of CPU time.
double weightOfSamplesEach(uint64_t GapNs) {
  SampleClock Clock = {};
  uint64_t SumNs = 0;
  for (uint64_t I = 1; I <= 250; ++I)
    SumNs += Clock.evenedOut({KernelTickNs, 0}, I * GapNs).sum();
  return static_cast<double>(SumNs);
}

TEST(EvenWeights, AddUpToTheExactTimeWhetherTicksMissOrFavourAThread) {
  EXPECT_EQ(weightOfSamplesEach(KernelTickNs), 1e9);
  EXPECT_NEAR(weightOfSamplesEach(KernelTickNs * 3 / 2), 1.5e9, 20e6);
  EXPECT_NEAR(weightOfSamplesEach(KernelTickNs / 2), 0.5e9, 20e6);
}

TEST(EvenWeights, StandForNoMoreThanThreeTimesTheirLength) {
  EXPECT_NEAR(weightOfSamplesEach(KernelTickNs * 100), 3e9, 20e6);
}

} // namespace
} // namespace dwell
