#include "rt/sampling/HelperSchedule.h"

#include <gtest/gtest.h>

namespace dwell {
namespace {

using Job = HelperSchedule::Job;

constexpr uint64_t Start = 7 * Second;

TEST(HelperJobs, TheHelperSleepsUntilTheFirst) {
  HelperSchedule Jobs(Start);
  EXPECT_EQ(Jobs.untilNextJob(Start), 20 * Millisecond);
  Jobs.plan(Job::Chores, Start, 900);
  Jobs.plan(Job::Tick, Start, 400);
  EXPECT_EQ(Jobs.untilNextJob(Start + 100), 300U);
  EXPECT_FALSE(Jobs.isDue(Job::Tick, Start + 399));
  EXPECT_TRUE(Jobs.isDue(Job::Tick, Start + 400));
  EXPECT_EQ(Jobs.untilNextJob(Start + 500), 0U);
  Jobs.plan(Job::Tick, Start + 500, HelperSchedule::Never);
  EXPECT_FALSE(Jobs.isPlanned(Job::Tick));
  EXPECT_EQ(Jobs.untilNextJob(Start + 500), 400U);
}

TEST(HelperJobs, ChecksGrowRarerButStayUnderASecondApart) {
  auto GapAt = [](uint64_t AgeNs, bool IsUrgent) {
    HelperSchedule Jobs(Start);
    Jobs.planCheck(Start + AgeNs, IsUrgent);
    return Jobs.untilNextJob(Start + AgeNs);
  };
  EXPECT_EQ(GapAt(40 * Millisecond, false), 20 * Millisecond);
  EXPECT_EQ(GapAt(400 * Millisecond, false), 100 * Millisecond);
  EXPECT_EQ(GapAt(3600 * Second, false), 750 * Millisecond);
  EXPECT_EQ(GapAt(3600 * Second, true), 20 * Millisecond);
}

TEST(HelperJobs, ThoseThatWriteAFileNeedACheckFirst) {
  auto NeedsCheck = [](Job Which) {
    HelperSchedule Jobs(Start);
    Jobs.plan(Which, Start, 100);
    EXPECT_FALSE(Jobs.needsCheck(Start + 99));
    return Jobs.needsCheck(Start + 100);
  };
  EXPECT_TRUE(NeedsCheck(Job::Request));
  EXPECT_TRUE(NeedsCheck(Job::Checkpoint));
  EXPECT_FALSE(NeedsCheck(Job::Chores));
  EXPECT_FALSE(NeedsCheck(Job::Tick));
}

} // namespace
} // namespace dwell
