#include "rt/sampling/HelperStatus.h"

#include <gtest/gtest.h>

namespace dwell {
namespace {

struct HelperStates : testing::Test {
  HelperStatus Status = {};

  HelperStatus::State stateAt(uint64_t NowNs) const {
    return Status.state([NowNs] { return NowNs; });
  }
};

TEST_F(HelperStates, OneCallerStartsItEachTimeThatItHasEnded) {
  EXPECT_EQ(stateAt(100), HelperStatus::Stopped);
  EXPECT_TRUE(Status.claim());
  EXPECT_FALSE(Status.claim());
  EXPECT_EQ(stateAt(100), HelperStatus::Running);
  Status.noteEnd();
  EXPECT_FALSE(Status.isRunning());
  EXPECT_TRUE(Status.claim());
}

TEST_F(HelperStates, ADelayEndsAtItsTimeOrOnceOnRequest) {
  Status.restart(500);
  EXPECT_EQ(stateAt(499), HelperStatus::PutOff);
  EXPECT_EQ(stateAt(500), HelperStatus::Stopped);
  EXPECT_TRUE(Status.wasPutOff());
  EXPECT_TRUE(Status.endDelay());
  EXPECT_FALSE(Status.endDelay());
  EXPECT_EQ(stateAt(499), HelperStatus::Stopped);
}

TEST_F(HelperStates, TheEndOfADelayLeavesARunningHelperAlone) {
  Status.restart(500);
  EXPECT_TRUE(Status.claim());
  EXPECT_FALSE(Status.endDelay());
  EXPECT_EQ(stateAt(600), HelperStatus::Running);
}

TEST_F(HelperStates, ARefusalLastsUntilItsTimeOrAFork) {
  Status.noteRefusal(500);
  EXPECT_FALSE(Status.endDelay());
  EXPECT_EQ(stateAt(499), HelperStatus::Refused);
  EXPECT_EQ(stateAt(500), HelperStatus::Stopped);
  Status.noteRefusal(HelperStatus::Forever);
  EXPECT_EQ(stateAt(uint64_t{1} << 61), HelperStatus::Refused);
  Status.restart(0);
  EXPECT_EQ(stateAt(1), HelperStatus::Stopped);
}

TEST_F(HelperStates, SuspensionsNestAndAreNotInherited) {
  Status.suspend();
  Status.suspend();
  EXPECT_FALSE(Status.resume());
  EXPECT_TRUE(Status.isSuspended());
  EXPECT_TRUE(Status.resume());
  EXPECT_FALSE(Status.isSuspended());
  Status.suspend();
  Status.restart(0);
  EXPECT_FALSE(Status.isSuspended());
}

TEST_F(HelperStates, ProbesReadNoClockToLearnThatItRuns) {
  int Reads = 0;
  Status.claim();
  Status.state([&] { return static_cast<uint64_t>(++Reads); });
  EXPECT_EQ(Reads, 0);
}

} // namespace
} // namespace dwell
