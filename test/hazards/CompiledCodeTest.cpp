// Hazards in which the code that the plugin emits plays a part.

#include "test/hazards/Comparison.h"

#include <sstream>

namespace dwell::test {
namespace {

void expectAllWork(const Profile &Run) {
  EXPECT_EQ(Run.calls("work"), 100'000);
}

TEST(Deaths, LookTheSameAndLeaveTheWholeProfile) {
  const Comparison Program("Deaths.c");
  for (const char *Case :
       {"overflowOnThread", "crashOnManyThreads", "reraise", "oneShotThenRaise",
        "oneShotThenKill", "oneShotThenFault", "abortPastHandler",
        "abortDownAChain", "inSigsuspend", "inPpoll", "brokenPipe",
        "abortOnSmallStack", "exitOnSmallStack", "exitOnSmallThread",
        "exitSystemCall", "outOfDescriptors"})
    Program.check(Case, expectAllWork);
  // These leave only the last checkpoint, as docs/limits.md says.
  for (const char *Case : {"realTimeSignal", "exitThroughPointer"})
    Program.check(Case, [](const Profile &) {});
}

TEST(Children, OfEveryKindEndAsUsualAndCountNothingTwice) {
  const Comparison Program("Children.c");
  for (const char *Case : {"viaFork", "viaUnderscoreFork", "viaSystemCall",
                           "viaClone", "viaCloneSharingMemory", "viaVfork",
                           "viaSpawn", "fromThread", "fromHandler"})
    Program.check(Case, [](const Profile &Run) {
      EXPECT_EQ(Run.calls("work"), 200'000);
      EXPECT_EQ(Run.calls("childWork"), 100'000);
    });
}

TEST(SignalActions, AreReportedAsWithoutDwell) {
  Comparison("Actions.c").check("", expectAllWork);
}

TEST(Coroutines, MayResumeOnOtherThreadsUnderEveryOption) {
  for (const std::string Option :
       {"", "'--dwell-lines=*'", "'--dwell-keep=*'"}) {
    SCOPED_TRACE(Option);
    hazard("Coroutines.cpp")
        .flags("-std=c++20 " + Option)
        .onlyUnder("auto")
        .check([](const Outcome &Run) {
          EXPECT_EQ(Run.Out, "156\n");
          EXPECT_EQ(Run.calls("work"), 200'000);
        });
  }
}

TEST(Fibers, MayOutliveTheirThreads) {
  for (const char *Flag : {"", "-DIN_TWO_CALLS"})
    hazard("RoamingFibers.c").flags(Flag).check([](const Outcome &Run) {
      // In each of 30 turns, two hosts work, and two fibers but for the first.
      EXPECT_EQ(Run.calls("work"), (30 + 29) * 2 * 20'000);
      EXPECT_EQ(Run.calls("descend"), 30 * 2 * 4);
    });
}

TEST(Interruptions, AHandlerMayJumpOutOfAGrowingTree) {
  hazard("Interruptions.cpp")
      .onlyAt("-O2")
      .run("./app jumping")
      .check([](const Outcome &Run) {
        int64_t Walks = 0, Signals = 0;
        std::istringstream(Run.Out) >> Walks >> Signals;
        // Each jump may have cut one walk short, but not the handler's own.
        EXPECT_GE(Run.calls("cellar"), Walks + 1000);
        EXPECT_LE(Run.calls("walk"), Walks + Signals + 1000);
        EXPECT_EQ(Run.callsAt("/main/jumping/afterwards/walk"), 1000);
      });
}

TEST(Interruptions, AsynchronousCancellationRunsEveryCleanup) {
  Comparison("Interruptions.cpp").check("cancelling", [](const Profile &Run) {
    EXPECT_EQ(Run.calls("spin"), 50);
  });
}

#ifdef __x86_64__
class AtEveryInstruction : public testing::TestWithParam<const char *> {};

TEST_P(AtEveryInstruction, AHandlerLeavesCountsAndCallersExact) {
  const std::string Case = GetParam();
  hazard("SingleStep.c")
      .onlyAt("-O2")
      .run("./app " + Case)
      .check([&](const Outcome &Run) {
        int64_t Inners = 0, Visits = 0;
        std::istringstream(Run.Out) >> Inners >> Visits;
        EXPECT_EQ(Run.calls("visitor"), Visits);
        EXPECT_EQ(Run.callsAt("stepThrough/outer/inner"), Run.calls("inner"));
        EXPECT_EQ(Run.callsAt("stepThrough/stepThrough") +
                      Run.callsAt("outer/stepThrough") +
                      Run.callsAt("inner/stepThrough"),
                  0);
        // A jump can come between a call's count and its body.
        if (Case == "jumping")
          EXPECT_GE(Run.calls("inner"), Inners);
        else
          EXPECT_EQ(Run.calls("inner"), Inners);
      });
}

INSTANTIATE_TEST_SUITE_P(Handler, AtEveryInstruction,
                         testing::Values("calling", "jumping", "rushing",
                                         "unwinding"),
                         [](const auto &Case) { return Case.param; });
#endif

TEST(StaticPrograms, MayHaveResolversAndASkippedMemcpy) {
  for (const char *Flag : {"-static", "-static-pie"})
    hazard("BeforeThreadStorage.c")
        .flags(Flag)
        .onlyUnder("auto")
        .check([](const Outcome &Run) {
          EXPECT_EQ(Run.callsAt("/main/chosen"), 1);
          EXPECT_EQ(Run.callsAt("/beforeConstructors/chosen"), 1);
        });
}

} // namespace
} // namespace dwell::test
