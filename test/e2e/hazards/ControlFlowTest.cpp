// Programs that leave or enter functions in unusual ways: longjmp, tail calls,
// coroutines and fibers.

#include "test/support/Scenario.h"

namespace dwell::test {
namespace {

TEST(ControlFlow, LongJumpsCloseTheFramesTheySkip) {
  Scenario("hazards/control/LongJump.c").check([](const Outcome &Run) {
    EXPECT_EQ(Run.callsAt("/main/attempt/evaluate/raiseError"), 1500);
    EXPECT_EQ(Run.callsAt("/main/attempt/handle"), 1500);
    EXPECT_EQ(Run.calls("interrupted"), 200);
    EXPECT_EQ(Run.callsAt("/main/attemptUntilSignal/handle"), 200);
    EXPECT_LT(Run.Contexts.size(), 12U);
  });
}

void expectStateMachine(const Outcome &Run) {
  EXPECT_EQ(Run.calls("tick"), 2'000'001);
  EXPECT_EQ(Run.calls("tock"), 2'000'000);
  EXPECT_EQ(Run.callsAt("/main/afterwards"), 1);
}

TEST(ControlFlow, GuaranteedTailCallsStayJumps) {
  Scenario("hazards/control/TailCalls.c").check(expectStateMachine);
}

TEST(ControlFlow, SiblingCallsStayJumpsOnRequest) {
  Scenario("hazards/control/TailCalls.c")
      .flags("-DTAIL= --dwell-keep-tail-calls")
      .onlyAt("-O2")
      .run("ulimit -s 8192; ./app")
      .check(expectStateMachine);
}

void expectGenerator(const Outcome &Run) {
  EXPECT_EQ(Run.calls("advance"), 5);
  EXPECT_EQ(Run.callsAt("/main/consume"), 4);
  EXPECT_EQ(Run.callsAt("/main/numbers/advance"), 5);
  const double Running = Run.function("numbers").Self;
  EXPECT_GT(Running, 30);
  // If the coroutine were timed while suspended, it would take consume's time
  // or count it a second time.
  const double Consuming = Run.function("consume").Self;
  EXPECT_GT(Consuming, 100);
  EXPECT_LT(Running + Consuming, Run.Wall + Consuming / 2);
}

TEST(ControlFlow, ACoroutineIsTimedOnlyWhileItRuns) {
  Scenario("hazards/control/Coroutine.cpp")
      .flags("-std=c++20")
      .check(expectGenerator);
}

TEST(ControlFlow, ACoroutineIsProfiledUnderLto) {
  for (const char *Kind : {"-flto=thin", "-flto=full"}) {
    SCOPED_TRACE(Kind);
    Scenario("hazards/control/Coroutine.cpp")
        .flags("-std=c++20 -fuse-ld=lld")
        .flags(Kind)
        .onlyAt("-O2")
        .onlyUnder("precise")
        .check(expectGenerator);
  }
}

TEST(ControlFlow, CallsAfterAStackSwitchGoUnderTheirCaller) {
  Scenario("hazards/control/Fibers.c").check([](const Outcome &Run) {
    EXPECT_EQ(Run.callsAt("task/onTaskStack"), 700);
    EXPECT_EQ(Run.callsAt("/main/onMainStack"), 700);
  });
}

TEST(ControlFlow, AFiberThatChangesThreadsLosesNoCount) {
  if (Sandbox()
          .attempt("echo '#include <boost/context/fiber.hpp>' |"
                   "clang++ -E -xc++ - -o /dev/null")
          .Status != 0)
    SKIP_FOR_WANT_OF("Boost.Context");
  Scenario("hazards/control/BoostFibers.cpp")
      .flags("-lboost_context")
      .check([](const Outcome &Run) {
        EXPECT_EQ(Run.calls("onTaskStack"), 60);
        EXPECT_EQ(Run.calls("onThreadStack"), 61);
      });
}

TEST(Coroutines, MayResumeOnOtherThreadsUnderEveryOption) {
  for (const std::string Option :
       {"", "'--dwell-lines=*'", "'--dwell-keep=*'"}) {
    SCOPED_TRACE(Option);
    Scenario("hazards/control/AwaitChain.cpp")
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
    Scenario("hazards/control/RoamingFibers.c")
        .flags(Flag)
        .check([](const Outcome &Run) {
          // Two threads work in each of the 30 turns. Two fibers work in each
          // turn
          // except the first.
          EXPECT_EQ(Run.calls("work"), (30 + 29) * 2 * 20'000);
          EXPECT_EQ(Run.calls("descend"), 30 * 2 * 4);
        });
}

} // namespace
} // namespace dwell::test
