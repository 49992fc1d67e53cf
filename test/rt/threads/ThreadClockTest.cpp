#include "rt/threads/ThreadClock.h"

#include <random>
#include <utility>

#include <gtest/gtest.h>

namespace dwell {
namespace {

using Verdict = ThreadClock::Verdict;

struct Accounting : testing::Test {
  Row A = {}, B = {};
  ThreadClock Time = {};

  void SetUp() override { Time.start(1000, 3); }
  bool charge(Row &Current, uint64_t Now) {
    return Time.charge(Current, Time.stamp(), Now);
  }
  Verdict tick(Row &Current, uint64_t Now, bool IsIdle = false) {
    uint64_t Given;
    return Time.tick(Current, {Now, Now - 1000, 1000}, IsIdle, Given);
  }
  static uint64_t total(const Row &Each) {
    return Each.counts()[PreciseCycles] + Each.counts()[SampledCycles];
  }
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
  Time.start(1000, 3);
  TheReadCost = Before;
  charge(A, 1030);
  charge(A, 1100);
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

TEST_F(Accounting, AReadCostsNoMoreThanItDidAtStartOrInTheLastBatch) {
  uint64_t Now = 1000;
  // Returns the cost of a read after a batch with \p Gap cycles between two.
  auto CostAfter = [&](uint32_t Reads, uint64_t Gap, uint32_t Spent = 0) {
    Time.grantReads(Reads + Spent);
    Time.spendReads(Spent);
    for (uint32_t I = 0; I < Reads; ++I)
      charge(A, Now += Gap);
    Time.reviseReadCost({80 * ReadCost::Scale});
    Row Next = {};
    charge(Next, Now += 1000);
    return Next.counts()[ScaledProbeCycles] / ReadCost::Scale;
  };
  EXPECT_EQ(CostAfter(1000, 500), 80U);
  EXPECT_EQ(CostAfter(1000, 40), 40U);
  EXPECT_EQ(CostAfter(1000, 60), 60U);
  EXPECT_EQ(CostAfter(500, 50, /*Spent=*/500), 50U);
  EXPECT_EQ(CostAfter(10, 5), 50U);
  EXPECT_EQ(CostAfter(1000, 500), 80U);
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

TEST_F(Accounting, TheTickerLeavesAPreciseThreadAlone) {
  EXPECT_EQ(tick(A, 2000), Verdict::Drop);
  EXPECT_EQ(total(A), 0U);
}

TEST_F(Accounting, AFirstTickIsWorthAWholePeriodAndTheTotalStaysTrue) {
  Time.startTicking();
  EXPECT_EQ(tick(A, 1200), Verdict::GoOn);
  EXPECT_EQ(total(A), 1000U);
  for (uint64_t Now = 2200; Now < 6000; Now += 1000)
    EXPECT_EQ(tick(B, Now), Verdict::GoOn);
  EXPECT_EQ(tick(B, 6200), Verdict::Recall);
  Time.stopTicking(B, 6500);
  EXPECT_EQ(total(A) + total(B), 5500U);
  EXPECT_EQ(B.counts()[Ticks], 5U);
}

TEST_F(Accounting, ARecallInMidBurstCostsTheBurstNothing) {
  Time.startTicking();
  for (uint64_t Now = 1200; Now < 5000; Now += 1000)
    tick(A, Now);
  EXPECT_EQ(tick(A, 5200), Verdict::Recall);
  Time.stopTicking(A, 5200);
  Time.startTicking();
  tick(A, 6200);
  EXPECT_EQ(total(A), 6000U);
}

TEST_F(Accounting, ABusyThreadIsRecalledNowAndThen) {
  Time.startTicking();
  uint64_t Count = 1;
  while (tick(Count % 2 ? A : B, 1000 + 1000 * Count) == Verdict::GoOn)
    ++Count;
  EXPECT_EQ(Count, ThreadClock::TicksPerTrial);
}

TEST_F(Accounting, AnIdleThreadNeedsNoTicksAndLosesNoTime) {
  Time.startTicking();
  EXPECT_EQ(tick(A, 2000, /*IsIdle=*/true), Verdict::Drop);
  EXPECT_EQ(Time.stamp().mode(), ThreadClock::Idle);
  Time.stopTicking(A, 1'000'000);
  EXPECT_EQ(total(A), 999'000U);
}

TEST_F(Accounting, ShortTimedCallsEarnNoReadsButGetATrialNowAndThen) {
  uint64_t Now = 1000, Trials = 0;
  for (uint32_t I = 0; I < 2 * ThreadClock::TicksPerTrial; ++I) {
    Time.startTicking();
    Time.suspendTicking(Now, 1'000'000);
    Now += 900'000;
    if (charge(A, Now))
      ++Trials;
    else
      EXPECT_FALSE(Time.drawReads(Now, 1));
  }
  EXPECT_EQ(Trials, 2U);
}

TEST_F(Accounting, BurstsBetweenTimedCallsGetTheirTrueShares) {
  // Each burst is 150 cycles in A and 150 in B, far less than a period.
  std::minstd_rand Random(7);
  Row Call = {};
  uint64_t Now = 1000, NextTick = 1500;
  auto RunIn = [&](Row &Current, uint64_t Cycles) {
    for (Now += Cycles; NextTick < Now; NextTick += 1000)
      tick(Current, NextTick);
  };
  constexpr double Bursts = 20'000;
  for (int I = 0; I < Bursts; ++I) {
    Time.startTicking();
    RunIn(A, 150);
    RunIn(B, 150);
    Time.suspendTicking(Now, 0);
    RunIn(Call, 100 + Random() % 5000);
    charge(Call, Now);
  }
  EXPECT_EQ(total(Call), Now - 1000 - 300 * Bursts);
  EXPECT_NEAR(total(A), 150 * Bursts, 0.04 * 150 * Bursts);
  EXPECT_NEAR(total(A) + total(B), 300 * Bursts, 6000);
}

} // namespace
} // namespace dwell
