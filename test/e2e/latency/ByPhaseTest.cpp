// The profile of what ran inside a phase.

#include <sstream>

#include "test/support/Scenario.h"

namespace dwell::test {
namespace {

Scenario byPhase(const std::string &Mode) {
  return Scenario("latency/ByPhase.cpp")
      .flags("-std=c++17")
      .run("./app " + Mode);
}

TEST(ByPhase, OneContextIsSplitAndStillAddsUp) {
  byPhase("twoPhases").check([](const Outcome &Run) {
    const Row Load = Run.Folder->profile("--phase load").function("step"),
              Save = Run.Folder->profile("--phase save").function("step");
    EXPECT_EQ(Run.calls("step"), 50);
    EXPECT_EQ(Load.Calls, 40);
    EXPECT_EQ(Save.Calls, 10);
    EXPECT_GT(Load.Self, 150);
    EXPECT_GT(Save.Self, 25);
    EXPECT_NEAR(Load.Self + Save.Self, Run.function("step").Self, 1);
    ASSERT_EQ(Run.slowest("load").size(), 1U);
    EXPECT_EQ(Run.slowest("load").front().Subject, "big.txt");
  });
}

TEST(ByPhase, CallsAreExactHoweverPhasesAndCallsInterleave) {
  for (const char *Flags : {"", "--dwell-lines=outer", "--dwell-timed=outer"}) {
    SCOPED_TRACE(Flags);
    Scenario("latency/PhaseMaze.c")
        .flags(Flags)
        .onlyAt("-O2")
        .check([](const Outcome &Run) {
          EXPECT_LACKS(Run.Warnings, "phase");
          std::istringstream Lines(Run.Out);
          std::map<std::string, Profile> Views;
          int Checked = 0;
          for (std::string Phase, Function; Lines >> Phase >> Function;
               ++Checked) {
            int64_t Calls = 0;
            Lines >> Calls;
            if (!Views.count(Phase))
              Views[Phase] = Run.Folder->profile("--phase " + Phase);
            EXPECT_EQ(Views[Phase].calls(Function), Calls)
                << Phase << " " << Function;
          }
          EXPECT_EQ(Checked, 12);
        });
  }
}

TEST(ByPhase, HoldsForEndedThreadsAndForkedChildren) {
  byPhase("threadsAndChildren").check([](const Outcome &Run) {
    EXPECT_EQ(Run.calls("work"), 800'000);
    EXPECT_EQ(Run.Folder->profile("--phase inner").calls("work"), 300'000);
    EXPECT_EQ(Run.Folder->profile("--phase outer").calls("work"), 200'000);
  });
}

TEST(ByPhase, HoldsPastTheLastLayerOfWindows) {
  byPhase("deepNesting").onlyAt("-O2").check([](const Outcome &Run) {
    EXPECT_EQ(Run.Folder->profile("--phase deepest").calls("work"), 100'000);
    EXPECT_EQ(Run.Folder->profile("--phase level").calls("work"), 4'000'000);
  });
}

// Apart, the phases would have two million contexts, in 400 MB.
TEST(ByPhase, ManyPhasesDoNotMultiplyMemory) {
  byPhase("manyPhases")
      .onlyAt("-O2")
      .onlyUnder("auto")
      .check([](const Outcome &Run) {
        EXPECT_LT(std::stod(Run.Out), 120'000);
        EXPECT_EQ(Run.calls("script"), 2'000'000);
        EXPECT_FALSE(Run.has("(other paths)"));
        EXPECT_CONTAINS(Run.Warnings, "too many contexts to keep apart");
        EXPECT_EQ(Run.Folder->profile("--phase 'file 7'").calls("script"), 200);
      });
}

TEST(ByPhase, PastTheLimitOnContextsCallsStayExact) {
  Scenario("latency/PhaseMaze.c")
      .flags("--dwell-timed=outer")
      .run("DWELL_OUT=whole ./app; DWELL_MAX_CONTEXTS=40 DWELL_TIMELINE=64K "
           "./app")
      .onlyAt("-O2")
      .check([](const Outcome &Run) {
        const Profile Whole = Run.exported("whole");
        for (const char *Function : {"leaf", "wrapper", "guarded", "outer"})
          EXPECT_EQ(Run.calls(Function), Whole.calls(Function)) << Function;
        EXPECT_EQ(Run.timedCalls(), Whole.calls("outer"));
      });
}

} // namespace
} // namespace dwell::test
