// A thread's rows and dwell's own time add up to what the kernel says. These
// tests compare CPU times, which hold on a busy machine too.

#include "test/e2e/samples/Helpers.h"

namespace dwell::test {
namespace {

/// Gives \p Expectations the program's own figure.
void checkAccount(
    const std::string &Command,
    const std::function<void(const Outcome &, double)> &Expectations) {
  Scenario("samples/Account.c")
      .onlyAt("-O2")
      .onlyUnder("auto")
      .run(Command)
      .check([&](const Outcome &Run) {
        double Cpu = Run.Overhead;
        for (const Row &Each : Run.Functions)
          Cpu += Each.SelfCpu;
        EXPECT_NEAR(Cpu, Run.ThreadsCpu, 0.01);
        Expectations(Run, std::stod(Run.Out));
      });
}

TEST(Account, ShortProcessesAndThreadsKeepTheirTimeAndShareItFairly) {
  for (const std::string Kind : {"children", "threads"})
    checkAccount("./app " + Kind, [&](const Outcome &Run, double Spent) {
      SCOPED_TRACE(Kind);
      // The program's own figure includes the probes that read the clock.
      const double Served = Run.function("serve").InclusiveCpu;
      EXPECT_GT(Served, 0.7 * Spent);
      EXPECT_LT(Served, 1.05 * Spent);
      EXPECT_GT(Run.function("late").InclusiveCpu, Served / 2);
    });
}

TEST(Account, TimeWithoutACoreIsToldFromBeingBlocked) {
  checkAccount(ON_ONE_CORE "./app crowded", [](const Outcome &Run, double) {
    for (const char *Name : {"compute", "denseCompute"})
      EXPECT_NEAR(Run.function(Name).InclusiveCpu, 300, 15) << Name;
    for (const char *Name : {"compute", "step"}) {
      const Row Own = Run.function(Name);
      EXPECT_GT(Own.Self - Own.SelfCpu, 200) << Name;
      EXPECT_GT(Own.SelfNoCore, 0.9 * (Own.Self - Own.SelfCpu)) << Name;
    }
    const Row Sleep = Run.function("usleep");
    EXPECT_GT(Sleep.Self - Sleep.SelfNoCore, 60);
  });
}

TEST(Account, WhatRanOutsideProfiledFunctionsHasARootOfItsOwn) {
  checkAccount("./app unprofiled", [](const Outcome &Run, double Spent) {
    const Row Outside = Run.function(NoFunction);
    EXPECT_NEAR(Outside.SelfCpu, Spent, Spent / 10);
    EXPECT_EQ(Outside.Calls, 0);
    EXPECT_EQ(Outside.Inclusive, Outside.Self);
    EXPECT_EQ(Run.callsAt("/step"), 1);
  });
}

TEST(Account, AThreadsLastDestructorsKeepTheirCpuTime) {
  checkAccount("./app ending", [](const Outcome &Run, double Spent) {
    EXPECT_NEAR(Run.function("destroy").SelfCpu, Spent, Spent / 10);
  });
}

TEST(Account, SnapshotsAndDumpsAreNotTheirCallersTime) {
  checkAccount("./app asking", [](const Outcome &Run, double Spent) {
    EXPECT_LT(Run.function("ask").SelfCpu, Spent / 4);
    EXPECT_GT(Run.Overhead, 3 * Spent / 4);
  });
}

TEST(Account, TheCodeThatGivesWayGetsOnlyWhatSamplesFindThere) {
  checkAccount(ON_ONE_CORE "./app queue", [](const Outcome &Run, double) {
    const double BySamples = static_cast<double>(Run.countSamplesAt("notify")) /
                             static_cast<double>(Run.countSamplesAt(""));
    EXPECT_NEAR(Run.function("notify").SelfCpu / Run.ThreadsCpu, BySamples,
                0.1);
  });
}

TEST(Account, CodeKeepsItsTimeWhileTheHelperIsLate) {
  // The program's own figure includes the cost of its probes.
  Scenario("samples/LateHelper.c")
      .onlyAt("-O2")
      .readWith("--raw")
      .check([](const Outcome &Run) {
        const double Spent = std::stod(Run.Out);
        EXPECT_NEAR(Run.function("unwatched").InclusiveCpu, Spent, Spent / 2);
      });
}

} // namespace
} // namespace dwell::test
