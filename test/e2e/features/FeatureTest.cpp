// Lines, phases, counters and the API, as a program uses them.

#include "test/support/Scenario.h"

namespace dwell::test {
namespace {

TEST(Lines, HitsAreTheSourcesOwnAndTimeIncludesCalls) {
  Scenario("features/Lines.c").check([](const Outcome &Run) {
    EXPECT_EQ(Run.line("start").Calls, 3);
    EXPECT_EQ(Run.line("loop").Calls, 303);
    EXPECT_EQ(Run.line("branch").Calls, 300);
    EXPECT_EQ(Run.line("taken").Calls, 75);
    EXPECT_EQ(Run.line("unreached").Calls, 0);
    EXPECT_EQ(Run.line("return").Calls, 3);
    Row Call = Run.line("call");
    EXPECT_GT(Call.Inclusive, 120);
    EXPECT_LT(Call.Self, Call.Inclusive / 2);
    // The line spins until a time has passed, and half of that may be probes.
    EXPECT_GT(Run.exported("--raw").line("busy").Self, 45);
    EXPECT_EQ(Run.callsAt("/main/sumOfFourths/flush"), 3);
  });
}

TEST(Lines, AWholeLoopIsOneStatement) {
  Scenario("features/WholeLoops.c")
      .flags("--dwell-lines='sim*' --dwell-whole-loops")
      .check([](const Outcome &Run) {
        EXPECT_EQ(Run.line("loop").Calls, 1);
        EXPECT_GT(Run.line("loop").Inclusive, 60);
        EXPECT_FALSE(Run.hasLine("body"));
        EXPECT_FALSE(Run.hasLine("caller"));
      });
}

// Phases always use the precise clock, so their times can be held to close
// lower bounds.
TEST(Phases, NestApartFromCallsAndAddUpBySubject) {
  Scenario("features/Phases.cpp").check([](const Outcome &Run) {
    Row Outer = Run.phase("translate"), Inner = Run.phase("translate/lex");
    EXPECT_EQ(Outer.Calls, 2);
    EXPECT_EQ(Inner.Calls, 2);
    EXPECT_EQ(Run.phase("lex").Calls, 1);
    EXPECT_GT(Inner.Inclusive, 58);
    EXPECT_GT(Outer.Inclusive - Inner.Inclusive, 38);
    EXPECT_GT(Run.subject("two.src").Inclusive, 48);
    EXPECT_GT(Run.Unattributed, 38);
    EXPECT_LT(Run.Unattributed, Run.Wall - 95);
    EXPECT_LACKS(Run.Warnings, "translate");
    EXPECT_LACKS(Run.Warnings, "lex");
  });
}

TEST(Phases, MistakesAreNamedAndMeasuringGoesOn) {
  Scenario("features/PhaseMistakes.c").check([](const Outcome &Run) {
    for (const char *Name : {"unborn", "skipped", "endless"})
      EXPECT_CONTAINS(Run.Warnings, Name);
    EXPECT_EQ(Run.phase("request/skipped").Calls, 1);
    EXPECT_EQ(Run.phase("sound").Calls, 1);
    EXPECT_GT(Run.phase("endless").Inclusive, 18);
  });
}

TEST(Counters, AreExactAcrossThreadsAndTheirNamesAreCopied) {
  Scenario("features/Counters.c").check([](const Outcome &Run) {
    EXPECT_EQ(Run.Counters.at("requests"), 200'000);
    EXPECT_EQ(Run.Counters.at("bytes"), 4LL << 42);
    for (int Shard = 0; Shard < 500; ++Shard)
      ASSERT_EQ(Run.Counters.at("shard " + std::to_string(Shard)), 800);
    EXPECT_EQ(Run.Counters.at("naïve \"x\";\n<i>"), -5);
  });
}

TEST(Api, PauseAndResetLeaveWorkOut) {
  Scenario("features/PauseAndReset.c")
      .run("LC_ALL=C TIMEFORMAT=%R; time DWELL_PAUSED=1 ./app")
      .check([](const Outcome &Run) {
        EXPECT_EQ(Run.calls("leaf"), 42);
        EXPECT_EQ(Run.Counters.at("jobs"), 3);
        // main is open for the whole run, of which two stretches of at least
        // 300 ms each must be left out.
        const double WholeRun = 1000 * std::stod(Run.Err);
        EXPECT_GT(Run.function("main").Self, 30);
        EXPECT_LT(Run.function("main").Self, WholeRun - 450);
      });
}

TEST(Api, SnapshotsNeverGoBackAndLoseNothing) {
  Scenario("features/Snapshots.c").check([](const Outcome &Run) {
    EXPECT_EQ(Run.Out, "3000000 -1 0\n");
    EXPECT_EQ(Run.calls("leaf"), 3'000'000);
  });
}

TEST(Api, AScriptsFunctionsJoinTheTree) {
  Scenario("features/Interpreter.c").check([](const Outcome &Run) {
    EXPECT_EQ(Run.callsAt("/main/init/native"), 1);
    EXPECT_EQ(Run.callsAt("/main/update/native"), 4);
    EXPECT_EQ(Run.callsAt("/main/update/net.send"), 4);
    Row Update = Run.function("update");
    EXPECT_EQ(Update.File, "game.lua");
    EXPECT_EQ(Update.Line, 27);
    EXPECT_GT(Update.External, 40);
    EXPECT_EQ(Run.function("net.send").Kind, "external");
    EXPECT_EQ(Run.functionsStartingWith("chunk ").size(), 20'000U);
  });
}

TEST(Api, WorksWithoutProbes) {
  for (const char *Build :
       {R"($CC $OPT --dwell-skip='*' "$SRC" -o app)",
        R"(gcc $OPT -I"$PREFIX/include" "$SRC" "$RUNTIME/libdwell.a" -o app)"})
    Scenario("features/ApiOnly.c").build(Build).check([](const Outcome &Run) {
      EXPECT_FALSE(Run.has("main"));
      EXPECT_EQ(Run.phase("load").Calls, 1);
      EXPECT_EQ(Run.Counters.at("records"), 11);
    });
}

TEST(Api, CompilesAwayUnderGcc) {
  Scenario("features/Disabled.cpp")
      .build(R"(g++ $OPT -std=c++11 -Wall -Wextra -pedantic -Werror \
                    -DDWELL_DISABLE -I"$PREFIX/include" "$SRC" -o app)")
      .run("./app", 21)
      .onlyUnder("auto")
      .check([](const Outcome &Run) { EXPECT_TRUE(Run.Dumps.empty()); });
}

} // namespace
} // namespace dwell::test
