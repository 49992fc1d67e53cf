#include "rt/threads/ThreadClock.h"

#include <utility>

#include <gtest/gtest.h>

namespace dwell {
namespace {

struct Accounting : testing::Test {
  Row A = {}, B = {};
  ThreadClock Time = {};

  void SetUp() override { Time.start(1000, 3); }
  bool charge(Row &Current, uint64_t Now) {
    return Time.charge(Current, Time.stamp(), Now);
  }
  static uint64_t total(const Row &Each) { return Each.counts()[SelfCycles]; }
};

TEST_F(Accounting, EachStretchGoesToTheRowThatWasCurrent) {
  EXPECT_TRUE(charge(A, 1030));
  EXPECT_TRUE(charge(B, 1100));
  EXPECT_FALSE(charge(A, 1105));
  EXPECT_EQ(total(A), 35U);
  EXPECT_EQ(total(B), 70U);
}

TEST_F(Accounting, TheCostsOfTwoProbesInOneRowAddUp) {
  const ReadCost Before = std::exchange(TheReadCost, {20 * ReadCost::Scale});
  charge(A, 1030);
  charge(A, 1100);
  TheReadCost = Before;
  EXPECT_EQ(total(A), 100U);
  EXPECT_EQ(A.counts()[ScaledProbeCycles], 40 * ReadCost::Scale);
}

TEST_F(Accounting, AProbesOwnTimeIsAllCostAndNotTheNextRows) {
  const ThreadClock::Stamp Seen = Time.stamp();
  Time.chargeProbe(A, Seen, 1700);
  Time.chargeProbe(B, Seen, 1700);
  charge(B, 1710);
  EXPECT_EQ(total(A), 700U);
  EXPECT_EQ(A.counts()[ScaledProbeCycles], 700 * ReadCost::Scale);
  EXPECT_EQ(total(B), 10U);
}

TEST_F(Accounting, AClockThatStepsBackGivesNoNegativeTime) {
  charge(A, 400);
  charge(B, 450);
  EXPECT_EQ(total(A), 0U);
  EXPECT_EQ(total(B), 50U);
}

TEST_F(Accounting, AStretchThatAHandlerClaimedIsNotGivenAgain) {
  const ThreadClock::Stamp Interrupted = Time.stamp();
  charge(A, 1020);
  charge(B, 1090);
  Time.charge(A, Interrupted, 1010);
  EXPECT_EQ(total(A), 20U);
  EXPECT_EQ(Time.stamp().time(), 1090U);
}

TEST_F(Accounting, ReadsAreEarnedAtTwoPercentOfTheTime) {
  constexpr uint64_t Cost = 10, PerRead = 50 * Cost;
  EXPECT_FALSE(Time.drawReads(1000 + 255 * PerRead, Cost));
  EXPECT_TRUE(Time.drawReads(1000 + 256 * PerRead, Cost));
  for (int I = 1; I < 256; ++I)
    ASSERT_TRUE(charge(A, 200'000));
  EXPECT_FALSE(charge(A, 200'000));
}

TEST_F(Accounting, TimeThatIsLeftOutEarnsNoReads) {
  constexpr uint64_t Cost = 10, PerRead = 50 * Cost;
  Time.earnNothingFor(1000 * PerRead);
  EXPECT_FALSE(Time.drawReads(1000 + 1255 * PerRead, Cost));
  EXPECT_TRUE(Time.drawReads(1000 + 1256 * PerRead, Cost));
}

TEST_F(Accounting, AllTheTimeOfTickingIsOneStretchAndEarnsNoReads) {
  charge(A, 1200);
  Time.startTicking();
  const ThreadClock::Stamp Ended = Time.becomePrecise(9'000'000);
  EXPECT_EQ(Ended.mode(), ThreadClock::Ticking);
  EXPECT_EQ(Ended.time(), 1200U);
  EXPECT_FALSE(Time.drawReads(9'000'000, 1));
}

TEST_F(Accounting, OnlyOneOfTheThreadAndTheTickerEndsAStretch) {
  Time.startTicking();
  const ThreadClock::Stamp Open = Time.stamp();
  EXPECT_TRUE(Time.claim(Open, 2000, ThreadClock::Idle));
  EXPECT_FALSE(Time.claim(Open, 2100, ThreadClock::Idle));
  const ThreadClock::Stamp Ended = Time.becomePrecise(9'000'000);
  EXPECT_EQ(Ended.mode(), ThreadClock::Idle);
  EXPECT_EQ(Ended.time(), 2000U);
  EXPECT_TRUE(Time.drawReads(9'000'000, 1));
}

TEST_F(Accounting, ShortClockedCallsEarnNoReadsButGetATrialNowAndThen) {
  uint64_t Now = 1000, Trials = 0;
  for (uint32_t I = 0; I < 2 * ThreadClock::CallsPerTrial; ++I) {
    Time.startTicking();
    Time.becomePrecise(Now);
    Time.grantReadsForCall(Now, 1'000'000);
    Now += 900'000;
    if (charge(A, Now))
      ++Trials;
    else
      EXPECT_FALSE(Time.drawReads(Now, 1));
  }
  EXPECT_EQ(Trials, 2U);
}

} // namespace
} // namespace dwell
