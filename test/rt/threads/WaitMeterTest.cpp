#include "rt/threads/WaitMeter.h"

#include "test/rt/Units.h"

#include <gtest/gtest.h>

namespace dwell {
namespace {

/// The test plays the kernel's part.
struct Waiting : testing::Test {
  WaitMeter Meter = {};
  WaitMeter::Reading Now = {5000 * Ms, 7 * Ms};
  Switches SoFar = {};

  void SetUp() override { Meter.start(Now); }
  void pass(uint64_t RunningNs, uint64_t WaitingNs, Switches New = {}) {
    Now.WallNs += RunningNs + WaitingNs;
    Now.CpuNs += RunningNs;
    SoFar = {SoFar.Blocks + New.Blocks, SoFar.Preemptions + New.Preemptions};
  }
  Wait end(uint64_t StretchNs) {
    return Meter.endStretch(Now, SoFar, StretchNs);
  }
};

TEST_F(Waiting, AStretchGetsTheWaitSinceTheLastReadingOnce) {
  pass(2 * Ms, 3 * Ms);
  EXPECT_EQ(Meter.pendingNs(Now, 5 * Ms), 3 * Ms);
  EXPECT_EQ(end(5 * Ms).Ns, 3 * Ms);
  pass(4 * Ms, 0);
  EXPECT_EQ(end(4 * Ms).Ns, 0U);
}

TEST_F(Waiting, NoStretchWaitsForLongerThanItLastsOrInheritsAWait) {
  pass(0, 3 * Ms);
  EXPECT_EQ(end(Ms).Ns, Ms);
  pass(Ms, 0);
  EXPECT_EQ(end(Ms).Ns, 0U);
}

TEST_F(Waiting, AClockThatCannotBeReadLosesNothing) {
  pass(Ms, Ms);
  EXPECT_EQ(Meter.endStretch({Now.WallNs, 0}, SoFar, 2 * Ms).Ns, 0U);
  EXPECT_EQ(end(2 * Ms).Ns, Ms);
}

TEST_F(Waiting, AThreadThatDidNotBlockLackedACore) {
  pass(Ms, 5 * Ms, {1, 0});
  const Wait Slept = end(6 * Ms);
  EXPECT_EQ(Slept.sureNoCoreNs() + Slept.likelyNoCoreNs(), 0U);
  pass(Ms, 8 * Ms, {0, 2});
  EXPECT_EQ(end(9 * Ms).sureNoCoreNs(), 8 * Ms);
  pass(Ms, 8 * Ms, {1, 3});
  const Wait Mixed = end(9 * Ms);
  EXPECT_EQ(Mixed.sureNoCoreNs(), 0U);
  EXPECT_EQ(Mixed.likelyNoCoreNs(), 6 * Ms);
}

TEST_F(Waiting, ABlockThatOutlastsAStretchCountsInTheNextToo) {
  pass(Ms, 2 * Ms, {1, 0});
  EXPECT_EQ(Meter.endStretch(Now, SoFar, 3 * Ms, {1, 0}).sureNoCoreNs(), 0U);
  pass(0, 4 * Ms);
  EXPECT_TRUE(Meter.isReadingDue(Now.WallNs, SoFar));
  const Wait Rest = end(4 * Ms);
  EXPECT_EQ(Rest.Ns, 4 * Ms);
  EXPECT_EQ(Rest.sureNoCoreNs(), 0U);
}

TEST_F(Waiting, ABlockThatWasAssumedMakesNoLaterReadingDue) {
  pass(Ms, 2 * Ms, {1, 0});
  EXPECT_EQ(Meter.endBlockingCall(Now, 3 * Ms).Causes.Blocks, 1U);
  EXPECT_FALSE(Meter.isReadingDue(Now.WallNs, SoFar));
  pass(Ms, 0);
  EXPECT_EQ(Meter.endBlockingCall(Now, Ms).Causes.Blocks, 0U);
}

TEST_F(Waiting, ABlockThatWasWronglyAssumedHidesNoRealOne) {
  pass(Ms, 2 * Ms, {0, 1});
  Meter.endBlockingCall(Now, 3 * Ms);
  pass(0, 5 * Ms, {1, 0});
  EXPECT_TRUE(Meter.isReadingDue(Now.WallNs, SoFar));
  EXPECT_EQ(end(5 * Ms).sureNoCoreNs(), 0U);
}

TEST_F(Waiting, AReadingIsDueOnlyAfterASwitchOrALongTime) {
  EXPECT_FALSE(Meter.isReadingDue(Now.WallNs + Ms, {0, 0}));
  EXPECT_TRUE(Meter.isReadingDue(Now.WallNs + Ms, {1, 0}));
  EXPECT_TRUE(Meter.isReadingDue(Now.WallNs + Ms, {0, 1}));
  EXPECT_TRUE(Meter.isReadingDue(Now.WallNs + 10 * Ms, {0, 0}));
}

} // namespace
} // namespace dwell
