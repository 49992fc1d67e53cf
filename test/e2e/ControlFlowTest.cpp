// Programs that leave or enter functions in unusual ways, or replace what the
// runtime might lean on.

#include "test/support/Scenario.h"

#include <sstream>

namespace dwell::test {
namespace {

TEST(ControlFlow, LongJumpsCloseTheFramesTheySkip) {
  Scenario("hazards/LongJump.c").check([](const Outcome &Run) {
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
  Scenario("hazards/TailCalls.c").check(expectStateMachine);
}

TEST(ControlFlow, SiblingCallsStayJumpsOnRequest) {
  Scenario("hazards/TailCalls.c")
      .flags("-DTAIL= --dwell-keep-tail-calls")
      .onlyAt("-O2")
      .run("ulimit -s 8192; ./app")
      .check(expectStateMachine);
}

void expectGenerator(const Outcome &Run) {
  EXPECT_EQ(Run.calls("advance"), 5);
  EXPECT_EQ(Run.callsAt("/main/consume"), 4);
  double Running = 0;
  for (const Row &Part : Run.functionsStartingWith("numbers("))
    Running += Part.Self;
  EXPECT_GT(Running, 30);
  // Timed while suspended, it would hold all of consume's time too.
  EXPECT_LT(Running, Run.function("consume").Self + 30);
}

TEST(ControlFlow, ACoroutineIsTimedOnlyWhileItRuns) {
  Scenario("hazards/Coroutine.cpp").flags("-std=c++20").check(expectGenerator);
}

TEST(ControlFlow, ACoroutineIsProfiledUnderLto) {
  for (const char *Kind : {"-flto=thin", "-flto=full"}) {
    SCOPED_TRACE(Kind);
    Scenario("hazards/Coroutine.cpp")
        .flags("-std=c++20 -fuse-ld=lld")
        .flags(Kind)
        .onlyAt("-O2")
        .onlyUnder("precise")
        .check(expectGenerator);
  }
}

TEST(ControlFlow, CallsAfterAStackSwitchGoUnderTheirCaller) {
  Scenario("hazards/Fibers.c").check([](const Outcome &Run) {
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
  Scenario("hazards/BoostFibers.cpp")
      .flags("-lboost_context")
      .check([](const Outcome &Run) {
        EXPECT_EQ(Run.calls("onTaskStack"), 60);
        EXPECT_EQ(Run.calls("onThreadStack"), 61);
      });
}

TEST(Signals, HandlersMayInterruptAnyProbe) {
  for (const char *Command : {"./app", "./app --spare-stack"})
    Scenario("hazards/SignalStorm.c")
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

TEST(Signals, TheRuntimesThreadTakesNoneAndBreaksNoSleep) {
  Scenario("hazards/OwnSignals.c")
      .run("DWELL_INTERVAL=0.01 ./app")
      .check([](const Outcome &Run) { EXPECT_EQ(Run.calls("usleep"), 20); });
}

TEST(StartUp, CodeBeforeAndAfterMainIsCounted) {
  Scenario("hazards/OutsideMain.cpp").check([](const Outcome &Run) {
    EXPECT_EQ(Run.calls("setUp"), 2);
    EXPECT_EQ(Run.calls("tearDown"), 4);
    EXPECT_GE(Run.calls("beat"), 80);
    EXPECT_GT(Run.function("heartbeat").Inclusive, 40);
  });
}

TEST(StartUp, TheProgramsOwnAllocatorCanBeProfiled) {
  Scenario("hazards/OwnAllocator.c")
      .flags("-fno-builtin")
      .check([](const Outcome &Run) {
        EXPECT_EQ(Run.callsAt("hoarder/malloc/bump"), 1'000'000);
      });
}

TEST(StartUp, NakedFunctionsAndResolversGetNoProbes) {
  for (const char *Mode : {"", "-static"})
    Scenario("hazards/SpecialFunctions.c")
        .flags(Mode)
        .check([](const Outcome &Run) {
          EXPECT_EQ(Run.callsAt("/main/portable"), 1);
          EXPECT_EQ(Run.calls("successor"), 0);
          EXPECT_EQ(Run.calls("pick"), 0);
        });
}

TEST(StartUp, SlowPathsKeepArgumentRegistersAndErrno) {
  Scenario("hazards/Registers.c")
      .flags("-Wno-psabi $(grep -qw avx2 /proc/cpuinfo && echo -mavx2)")
      .check(
          [](const Outcome &Run) { EXPECT_EQ(Run.calls("blend"), 300'000); });
}

} // namespace
} // namespace dwell::test
