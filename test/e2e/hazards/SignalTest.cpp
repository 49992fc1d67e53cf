// Signal handlers and cancellations that interrupt probes, and what a program
// can see of dwell's own use of signals.

#include "test/e2e/hazards/Comparison.h"

#include <sstream>

namespace dwell::test {
namespace {

TEST(Signals, HandlersMayInterruptAnyProbe) {
  for (const char *Command : {"./app", "./app --spare-stack"})
    Scenario("hazards/signals/SignalStorm.c")
        .run(Command)
        .check([](const Outcome &Run) {
          int64_t Alarms = 0, Walks = 0;
          std::istringstream(Run.Out) >> Alarms >> Walks;
          EXPECT_GE(Alarms, 1500);
          EXPECT_EQ(Run.calls("onAlarm"), Alarms);
          EXPECT_EQ(Run.calls("noteAlarm"), Alarms);
          EXPECT_EQ(Run.calls("cellar"), Walks);
        });
}

TEST(Signals, NothingChangesMemoryBehindACrashHandler) {
  const Comparison Program("hazards/signals/CrashHandler.c");
  EXPECT_EQ(Program.run("DWELL_INTERVAL=0.005 ./app crash").Out,
            "signal 11, 0 changes\n");
}

TEST(Signals, CheckpointsGoOnAfterAHandlerJumpsOutOfAFault) {
  const Comparison Program("hazards/signals/CrashHandler.c");
  EXPECT_EQ(Program.attempt("DWELL_INTERVAL=0.05 ./app recover").Status,
            128 + SIGKILL);
}

TEST(Signals, TheRuntimesThreadTakesNoneAndBreaksNoSleep) {
  Scenario("hazards/signals/OwnSignals.c")
      .run("DWELL_INTERVAL=0.01 ./app")
      .check([](const Outcome &Run) { EXPECT_EQ(Run.calls("usleep"), 20); });
}

TEST(SignalActions, AreReportedAsWithoutDwell) {
  Comparison("hazards/signals/Actions.c").check("", [](const Profile &Run) {
    EXPECT_EQ(Run.calls("work"), 100'000);
  });
}

TEST(SignalActions, OfAHostStayWhenItOpensAProfiledLibrary) {
  const Sandbox Here;
  Here.run(R"(cp "$SOURCE"/test/e2e/programs/hazards/signals/CheckingHost.c .
              echo 'int answer(void) { return 42; }' >library.c
              dwell-cc -shared -fPIC library.c -o library.so
              clang -I"$SOURCE" CheckingHost.c -o host)");
  EXPECT_EQ(Here.run("./host").Out, "42, kept: 1\n");
  EXPECT_EQ(Here.profile().calls("answer"), 1);
}

TEST(Interruptions, AHandlerMayJumpOutOfAGrowingTree) {
  Scenario("hazards/signals/Interruptions.cpp")
      .onlyAt("-O2")
      .run("./app jumping")
      .check([](const Outcome &Run) {
        int64_t Walks = 0, Signals = 0;
        std::istringstream(Run.Out) >> Walks >> Signals;
        // Each jump may have cut one of the program's walks short. The walks
        // that the handler makes always finish.
        EXPECT_GE(Run.calls("cellar"), Walks + 1000);
        EXPECT_LE(Run.calls("walk"), Walks + Signals + 1000);
        EXPECT_EQ(Run.callsAt("/main/jumping/afterwards/walk"), 1000);
      });
}

TEST(Interruptions, AsynchronousCancellationRunsEveryCleanup) {
  Comparison("hazards/signals/Interruptions.cpp")
      .check("cancelling",
             [](const Profile &Run) { EXPECT_EQ(Run.calls("spin"), 50); });
}

#ifdef __x86_64__
class AtEveryInstruction : public testing::TestWithParam<const char *> {};

TEST_P(AtEveryInstruction, AHandlerLeavesCountsAndCallersExact) {
  const std::string Case = GetParam();
  Scenario("hazards/signals/SingleStep.c")
      .onlyAt("-O2")
      .run("./app " + Case)
      .check([&](const Outcome &Run) {
        int64_t Inners = 0, Visits = 0;
        std::istringstream(Run.Out) >> Inners >> Visits;
        if (Case == "calling" || Case == "rushing")
          EXPECT_EQ(Run.calls("visitor"), Visits);
        else
          EXPECT_FALSE(Run.has("visitor"));
        EXPECT_EQ(Run.callsAt("stepThrough/outer/inner"), Run.calls("inner"));
        for (const std::string Caller : {"stepThrough", "outer", "inner"})
          EXPECT_FALSE(Run.hasContext(Caller + "/stepThrough")) << Caller;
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

} // namespace
} // namespace dwell::test
