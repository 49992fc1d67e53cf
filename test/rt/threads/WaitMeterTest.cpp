#include "rt/threads/WaitMeter.h"

#include <random>

#include <gtest/gtest.h>

#include "rt/tree/CallTree.h"

namespace dwell {
namespace {

using State = WaitMeter::State;
constexpr uint64_t Us = 1000, Ms = 1000 * Us;

/// The test plays the kernel's part.
State Present;

struct Waiting : testing::Test {
  WaitMeter Meter = {};
  Row Worker = {}, Sleeper = {};
  WaitMeter::Reading Now = {5000 * Ms, 7 * Ms};

  void SetUp() override { Meter.start(Now); }
  void pass(uint64_t RunningNs, uint64_t WaitingNs) {
    Now.WallNs += RunningNs + WaitingNs;
    Now.CpuNs += RunningNs;
  }
  uint64_t tick(State AtTheInstant, const Row *Current = nullptr) {
    Present = AtTheInstant;
    return Meter.tick(
        Now, Ms, Current ? Current : &Worker, [](int) { return Present; }, 0);
  }
};

TEST_F(Waiting, AStretchGetsTheWaitSinceTheLastReadingOnce) {
  pass(2 * Ms, 3 * Ms);
  EXPECT_EQ(Meter.pending(Now), 3 * Ms);
  EXPECT_EQ(Meter.endStretch(Now, 5 * Ms), 3 * Ms);
  pass(4 * Ms, 0);
  EXPECT_EQ(Meter.endStretch(Now, 4 * Ms), 0U);
}

TEST_F(Waiting, NoStretchWaitsForLongerThanItLasts) {
  pass(0, 3 * Ms);
  EXPECT_EQ(Meter.endStretch(Now, Ms), Ms);
}

TEST_F(Waiting, AClockThatCannotBeReadLosesNothing) {
  pass(Ms, Ms);
  EXPECT_EQ(Meter.endStretch({Now.WallNs, 0}, 2 * Ms), 0U);
  EXPECT_EQ(Meter.endStretch(Now, 2 * Ms), Ms);
}

TEST_F(Waiting, AWholeTickOfWorkOrOfWaitNeedsNoState) {
  pass(Ms, 0);
  EXPECT_EQ(tick(State::Blocked), 0U);
  pass(0, Ms);
  EXPECT_EQ(tick(State::Running), Ms);
}

TEST_F(Waiting, AThreadThatLacksACoreWaitsWhereItRuns) {
  pass(600 * Us, 400 * Us);
  EXPECT_EQ(tick(State::Ready), 400 * Us);
  pass(600 * Us, 400 * Us);
  EXPECT_EQ(tick(State::Running), 400 * Us);
}

TEST_F(Waiting, AThreadThatHasWokenWaitsUntilItRuns) {
  pass(0, Ms);
  pass(500 * Us, 0);
  tick(State::Blocked, &Sleeper);
  pass(500 * Us, 500 * Us);
  EXPECT_EQ(tick(State::Ready, &Sleeper), Ms);
}

TEST_F(Waiting, AReadingIsDueOnlyAfterASwitchOrALongTime) {
  EXPECT_TRUE(Meter.isReadingDue(Now.WallNs + Ms, 7));
  EXPECT_FALSE(Meter.isReadingDue(Now.WallNs + 2 * Ms, 7));
  EXPECT_TRUE(Meter.isReadingDue(Now.WallNs + 3 * Ms, 8));
  EXPECT_TRUE(Meter.isReadingDue(Now.WallNs + 10 * Ms, 8));
}

TEST_F(Waiting, ShortSleepsGoToTheRowThatSleepsAndAddUp) {
  for (const State Awake : {State::Running, State::Ready}) {
    std::minstd_rand Random(3);
    double Asleep = 0, InSleeper = 0, InWorker = 0;
    constexpr int Ticks = 5000;
    for (int I = 0; I < Ticks; ++I) {
      pass(700 * Us, 300 * Us);
      const bool Sleeps = Random() % 10 < 3;
      Asleep += Sleeps;
      (Sleeps ? InSleeper : InWorker) += static_cast<double>(
          Sleeps ? tick(State::Blocked, &Sleeper) : tick(Awake));
    }
    EXPECT_GT(InSleeper / (Asleep * Ms), 0.94);
    EXPECT_LT(InWorker / (Ticks * Ms), 0.02);
    EXPECT_NEAR((InSleeper + InWorker) / (Ticks * Ms), 0.3, 0.005);
  }
}

} // namespace
} // namespace dwell
