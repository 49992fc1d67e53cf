// The spread of a timed function's calls, and the stories of the slowest.

#include <filesystem>

#include "test/support/Scenario.h"

namespace dwell::test {
namespace {

Scenario timed(const std::string &Mode, int Status = 0) {
  Scenario Program("latency/TimedCalls.cpp");
  return Program
      .build(R"($PLAIN -x c -c "$PROGRAMS/latency/Protected.c"
                $CC $OPT "$SRC" Protected.o -o app)")
      .run("./app " + Mode, Status);
}

/// Returns the call of \p Name that spent the most time in \p Function.
SlowCall withMostIn(const Outcome &Run, const std::string &Name,
                    const std::string &Function) {
  SlowCall Most;
  for (const SlowCall &Each : Run.slowest(Name))
    if (Each.selfOf(Function) > Most.selfOf(Function))
      Most = Each;
  return Most;
}

TEST(TimedCalls, TheSlowestSayWhatTheyDid) {
  timed("rarelySlow").check([](const Outcome &Run) {
    const Row Serve = Run.function("serve");
    EXPECT_EQ(Serve.Calls, 200);
    EXPECT_GE(Serve.Min, 0.29);
    EXPECT_LE(Serve.Min, Serve.Median);
    EXPECT_LT(Serve.Median, Serve.Max / 4);
    EXPECT_LE(Serve.P99, Serve.Max);
    ASSERT_EQ(Run.slowest("serve").size(), 10U);
    EXPECT_EQ(Run.slowest("serve").front().Duration, Serve.Max);
    for (const char *Cause : {"compact", "usleep"}) {
      const SlowCall Slow = withMostIn(Run, "serve", Cause);
      EXPECT_NEAR(Slow.selfOf(Cause) / Run.function(Cause).Self, 1, 0.4)
          << Cause;
      EXPECT_GE(Slow.Duration, 60);
    }
  });
}

TEST(TimedCalls, AStoryIsWholeAmidDenseCalls) {
  timed("amidDenseCalls").check([](const Outcome &Run) {
    EXPECT_EQ(Run.calls("insert"), 30'000);
    const SlowCall Slow = withMostIn(Run, "insert", "rehash");
    EXPECT_GE(Slow.Duration, 149.99);
    EXPECT_GT(Slow.selfOf("moveEntry") + Slow.selfOf("rehash"),
              Slow.Duration / 2);
  });
}

TEST(TimedCalls, EndWhenAnExceptionLeavesThem) {
  timed("exceptions").check([](const Outcome &Run) {
    EXPECT_GE(Run.function("catcher").Min, 19.99);
    for (const char *Left : {"passer", "thrower"}) {
      EXPECT_EQ(Run.slowest(Left).size(), 5U);
      EXPECT_LT(Run.function(Left).Min, Run.function("catcher").Min / 2);
    }
  });
}

TEST(TimedCalls, AJumpEndsOnlyTheLevelsThatItSkips) {
  timed("jumpInRecursion").check([](const Outcome &Run) {
    EXPECT_EQ(Run.timedCalls(), 21);
    const std::vector<SlowCall> Longest = Run.slowest("descend");
    ASSERT_EQ(Longest.size(), 10U);
    EXPECT_GE(Longest[8].Duration, 29.99);
    EXPECT_LT(Run.function("descend").Median, Longest[8].Duration / 2);
  });
}

TEST(TimedCalls, AJumpInUnprofiledCodeEndsThemAtTheNextReturn) {
  timed("jumpInLibrary").check([](const Outcome &Run) {
    EXPECT_EQ(Run.timedCalls(), 5);
    EXPECT_LT(Run.function("failing").Median, Run.Wall / 20);
  });
}

TEST(TimedCalls, EveryLevelOfADeepRecursionCounts) {
  timed("deepRecursion").check([](const Outcome &Run) {
    EXPECT_EQ(Run.calls("recurse"), 20'000);
    EXPECT_EQ(Run.timedCalls(), 20'000);
    EXPECT_LT(Run.Contexts.size(), 8U);
    EXPECT_EQ(Run.Warnings, "");
  });
}

TEST(TimedCalls, LeaveOutPausesAndWhatCameBeforeAReset) {
  timed("pauseAndReset").check([](const Outcome &Run) {
    EXPECT_EQ(Run.timedCalls(), 10);
    EXPECT_EQ(Run.slowest("nap").size(), 9U);
    EXPECT_LT(Run.function("nap").Max, std::stod(Run.Out) * 0.9);
    EXPECT_LT(Run.function("napInPause").Max, std::stod(Run.Out) * 0.9);
  });
}

TEST(TimedCalls, AddUpOverThreadsAndProcesses) {
  timed("threadsAndChildren").check([](const Outcome &Run) {
    EXPECT_EQ(Run.timedCalls(), 13 * 51 + 2);
    ASSERT_EQ(Run.slowest("serve").size(), 10U);
    for (const SlowCall &Each : Run.slowest("serve"))
      EXPECT_GT(Each.selfOf("compact"), 30);
  });
}

TEST(TimedCalls, AHangIsAnOpenCall) {
  timed("hang", 128 + 9).check([](const Outcome &Run) {
    for (const char *Name : {"stuck", "request"}) {
      ASSERT_EQ(Run.slowest(Name).size(), 1U);
      const SlowCall Open = Run.slowest(Name).front();
      EXPECT_TRUE(Open.IsOpen);
      EXPECT_EQ(Open.Subject, "GET /slow");
      EXPECT_GE(Open.Duration, 99);
      EXPECT_GT(Open.selfOf("pause") + Open.selfOf("write"), Open.Duration / 2);
    }
  });
}

TEST(TimedCalls, LastWhileTheirFiberIsSuspended) {
  timed("fibers").check([](const Outcome &Run) {
    EXPECT_EQ(Run.timedCalls(), 2);
    EXPECT_GE(Run.function("yielding").Min, 20);
    EXPECT_EQ(Run.Warnings, "");
  });
}

TEST(TimedCalls, GoOnAfterHandlersThatJumpOutOfThem) {
  timed("signalsThatJump").check([](const Outcome &Run) {
    EXPECT_GE(Run.calls("inHandler"), 400);
    ASSERT_EQ(Run.slowest("serve").size(), 1U);
    EXPECT_GT(Run.slowest("serve").front().selfOf("compact"), 30);
    for (const SlowCall &Each : Run.Slowest)
      EXPECT_FALSE(Each.IsOpen) << Each.Name;
  });
}

TEST(TimedCalls, EndWhenAHandlerJumpsOutOfTheirProbes) {
  timed("lastSignalJumps").onlyUnder("auto").check([](const Outcome &Run) {
    ASSERT_FALSE(Run.slowest("tiny").empty());
    for (const SlowCall &Each : Run.Slowest)
      EXPECT_FALSE(Each.IsOpen) << Each.Name;
  });
}

TEST(TimedCalls, TheSlowestKeepTheirSubjectPastTheLimitOnSubjects) {
  timed("endlessSubjects")
      .onlyAt("-O2")
      .onlyUnder("auto")
      .check([](const Outcome &Run) {
        EXPECT_CONTAINS(Run.Warnings, "subjects");
        EXPECT_EQ(withMostIn(Run, "request", "usleep").Subject,
                  "request 269000");
      });
}

TEST(TimedCalls, TakeNoMoreRoomAfterTenTimesAsMany) {
  timed("growth").onlyAt("-O2").check([](const Outcome &Run) {
    // One word for each of the 180,000 further calls would be 1,400 KiB.
    EXPECT_LT(std::stod(Run.Out), 400);
    auto Size = [&](const char *Dump) {
      return std::filesystem::file_size(Run.Folder->path() + Dump);
    };
    EXPECT_LT(Size("/late"), 2 * Size("/early"));
  });
}

TEST(TimedCalls, AreChosenByOptionOrList) {
  for (const char *Choice : {"--dwell-timed=st?p", "--dwell-list=rules"})
    Scenario("latency/ByPhase.cpp")
        .build(std::string(
                   R"(echo 'timed step' >rules; $CC $OPT "$SRC" -o app ')") +
               Choice + "'")
        .run("./app twoPhases")
        .onlyAt("-O2")
        .onlyUnder("auto")
        .check([](const Outcome &Run) {
          EXPECT_GE(Run.function("step").Min, 4.99);
        });
}

} // namespace
} // namespace dwell::test
