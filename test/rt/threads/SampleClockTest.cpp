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

} // namespace
} // namespace dwell
