#include "rt/threads/WaitCredit.h"

#include "test/rt/Units.h"

#include <gtest/gtest.h>

namespace dwell {
namespace {

/// The test plays the kernel's part.
struct Crediting : testing::Test {
  WaitCredit Credit = {};
  uint64_t WallNs = 5000 * Ms, CpuNs = 7 * Ms;

  void SetUp() override { Credit.start(WallNs, CpuNs, 0); }
  uint64_t spareOf(uint64_t RunningNs, uint64_t WaitingNs) {
    WallNs += RunningNs + WaitingNs;
    CpuNs += RunningNs;
    return Credit.takeSpare(WaitingNs, WallNs, CpuNs);
  }
};

TEST_F(Crediting, AServerUnderLoadHasNoSpareTimeEvenIfSomeWaitsAreLong) {
  for (int Round = 1; Round <= 1000; ++Round)
    ASSERT_EQ(spareOf(70 * Us, Round % 50 ? 200 * Us : 20 * Ms), 0U) << Round;
}

TEST_F(Crediting, AThreadThatHardlyRunsHasSpareTimeInEachShortSleep) {
  for (int Round = 0; Round < 100; ++Round)
    ASSERT_EQ(spareOf(10 * Us, 990 * Us), 800 * Us);
}

TEST_F(Crediting, ALongWaitHasSpareTimeHoweverLongTheThreadRan) {
  EXPECT_EQ(spareOf(9000 * Ms, 100 * Ms), 70 * Ms);
}

TEST_F(Crediting, SpareTimeIsNotSavedForLater) {
  EXPECT_EQ(spareOf(0, 9000 * Ms), 9000 * Ms);
  EXPECT_EQ(spareOf(Ms, 5 * Ms), 0U);
}

TEST_F(Crediting, BusyWaitsCountOnceForAPartOfTheCpuTime) {
  spareOf(20 * Ms, 50 * Ms);
  EXPECT_EQ(Credit.takeBusy(300 * Us), 300 * Us);
  EXPECT_EQ(Credit.takeBusy(50 * Ms), 700 * Us);
  EXPECT_EQ(Credit.takeBusy(50 * Ms), 0U);
}

TEST_F(Crediting, TheReserveNeedsNoCpuTime) {
  Credit.start(WallNs, CpuNs, 3 * Ms);
  EXPECT_EQ(Credit.takeBusy(2 * Ms), 2 * Ms);
  EXPECT_EQ(Credit.takeBusy(2 * Ms), Ms);
}

TEST_F(Crediting, AnOlderReadingTakesNothingBack) {
  spareOf(20 * Ms, Ms);
  EXPECT_EQ(Credit.takeSpare(Ms, WallNs - 2 * Ms, CpuNs - Ms), 0U);
  EXPECT_EQ(Credit.takeBusy(50 * Ms), Ms);
}

} // namespace
} // namespace dwell
