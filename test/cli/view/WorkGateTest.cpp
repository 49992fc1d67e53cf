// What fails the gate on work, and what it refuses to judge.

#include "test/cli/WorkFixture.h"

#include <gmock/gmock.h>

namespace dwell::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;
using testing::StartsWith;
using WorkGate = WorkFixture;

CountedRun alone(int64_t Work) { return {{"main", 1, {{5, Work}}}}; }

/// A harness that calls `body` as often as it likes, and reads a clock.
CountedRun benchmark(int64_t Calls, int64_t PerCall, int64_t Setup = 1000) {
  return {{"main", 1, {{3, 10}}},
          {"main;setup", 1, {{10, Setup}}},
          {"main;repeat", 1, {{20, 50 * Calls}}, "timed"},
          {"main;repeat;clock", 2 * Calls, {{30, 60 * Calls}}, "timed"},
          {"main;repeat;body", Calls, {{40, PerCall * Calls}}, "timed"}};
}

TEST_F(WorkGate, ALimitOfZeroTellsOneUnitInMoreThanADoubleHolds) {
  constexpr int64_t Huge = int64_t{1} << 60;
  add("old", alone(Huge));
  add("new", alone(Huge));
  EXPECT_THAT(offenders("0"), IsEmpty());
  add("new", alone(Huge + 1));
  EXPECT_THAT(offenders("0"), ElementsAre(StartsWith("program app:")));
}

TEST_F(WorkGate, GrowthByExactlyTheLimitPasses) {
  add("old", alone(100'000));
  add("new", alone(100'570));
  // In doubles, 100,000 times 0.57 is less than 57,000.
  EXPECT_THAT(offenders("0.57"), IsEmpty());
  EXPECT_THAT(offenders("0.5699"), ElementsAre("program app: app.c:5 by main"));
  EXPECT_THAT(offenders("1e300"), IsEmpty());
}

TEST_F(WorkGate, TheNumberOfRunsDoesNotMatter) {
  add("old", benchmark(7, 100));
  for (int Run = 0; Run != 3; ++Run)
    add("new", benchmark(7, 100));
  EXPECT_THAT(offenders("0", {"--each", "body"}), IsEmpty());
  dwell({"merge", "-o", "all.dwell", "new"});
  EXPECT_CONTAINS(dwell({"diff", "old", "all.dwell", "--fail-work", "0"}),
                  "--fail-work 0 passed.");
}

TEST_F(WorkGate, OneProgramDoesNotHideAnotherOfTheSameRun) {
  for (const std::string Side : {"old", "new"}) {
    const std::string Run = R"("run":")" + Side + R"(","program":)";
    add(Side, alone(Side == "old" ? 1'000'000 : 900'000), Run + R"("large")");
    add(Side, alone(Side == "old" ? 100 : 110), Run + R"("small")");
  }
  EXPECT_THAT(offenders("5"), ElementsAre("program small: app.c:5 by main"));
  EXPECT_THAT(offenders("5", {"--process", "large"}), IsEmpty());
}

TEST_F(WorkGate, ARenamedProgramIsJudgedAndANewOneIsNot) {
  add("old", alone(100));
  add("new", alone(200), R"("program":"app2")");
  add("new", {{"other", 3, {{5, 900}}}}, R"("program":"tool")");
  EXPECT_THAT(offenders("5"), ElementsAre("program app2: app.c:5 by main"));
  EXPECT_CONTAINS(attempt(gate("5")).Out, "held to no limit: 1 program.");
}

TEST_F(WorkGate, APhaseHoldsThoseInsideItAndHasLinesOfItsOwn) {
  const auto Run = [](int64_t Lex, int64_t Emit) -> CountedRun {
    return {{"main", 1, {{3, 10}}},
            {"main", 0, {{5, 100}}, "parse"},
            {"main", 0, {{7, Lex}}, "parse;lex"},
            {"main", 0, {{9, Emit}}, "emit"}};
  };
  add("old", Run(100, 100'000));
  add("new", Run(150, 101'000));
  EXPECT_THAT(offenders("5"), ElementsAre("phase parse: app.c:7 by main",
                                          "phase lex: app.c:7 by main"));
  EXPECT_THAT(offenders("25"), ElementsAre("phase lex: app.c:7 by main"));
  EXPECT_EQ(lineWith(attempt(gate("25")).Out, "parse › lex"),
            "100 150 +50 +50.0% phase parse › lex");
}

TEST_F(WorkGate, TheHarnessMayChooseTheIterations) {
  add("old", benchmark(7, 100));
  add("new", benchmark(3001, 100));
  EXPECT_THAT(offenders("0"), Not(IsEmpty()));
  EXPECT_THAT(offenders("0", {"--each", "body"}), IsEmpty());
  EXPECT_CONTAINS(
      dwell({"diff", "new", "old", "--fail-work", "0", "--each", "body"}),
      "unequally often");
}

TEST_F(WorkGate, FewerIterationsHideNoGrowthOfACall) {
  add("old", benchmark(1000, 100));
  add("new", benchmark(10, 110));
  const std::string Where = ": app.c:40 by main › repeat › body";
  EXPECT_THAT(offenders("1", {"--each", "body"}),
              ElementsAre("program app" + Where, "call body" + Where,
                          "phase timed" + Where));
  EXPECT_THAT(offenders("10", {"--each", "body"}), IsEmpty());
  EXPECT_CONTAINS(attempt(gate("1", {"--each", "body", "--top", "1"})).Out,
                  "2 more offenders (--top 0 shows them).");
}

TEST_F(WorkGate, FewerIterationsHideNoGrowthElsewhere) {
  add("old", benchmark(1000, 100));
  add("new", benchmark(10, 100, 2000));
  EXPECT_THAT(offenders("1", {"--each", "body"}),
              ElementsAre("program app: app.c:10 by main › setup"));
}

TEST_F(WorkGate, DeeperRecursionIsNotMoreCalls) {
  const auto Run = [](int64_t Inner) -> CountedRun {
    return {{"walk", 1, {{5, 10}}}, {"walk;walk", Inner, {{5, 10 * Inner}}}};
  };
  add("old", Run(9));
  add("new", Run(19));
  EXPECT_EQ(lineWith(attempt(gate("1", {"--each", "walk"})).Out, "each call"),
            "100 200 +100 +100.0% each call walk app.c:1001");
}

TEST_F(WorkGate, AnAddedTestPassesAndARemovedOneHidesNothing) {
  const CountedPath Main{"main", 1, {{3, 10}}};
  const CountedPath Small{"main;test_small", 1, {{10, 100}}};
  const CountedPath Large{"main;test_large", 1, {{20, 90'000}}};
  add("old", {Main, Small, Large});
  add("new", {Main, {"main;log", 2, {{30, 50}}}, Small});
  EXPECT_THAT(offenders("1", {"--each", "test_*"}),
              ElementsAre("program app: app.c:30 by main › log"));
  EXPECT_CONTAINS(
      dwell({"diff", "new", "old", "--fail-work", "0", "--each", "test_*"}),
      "Only on the new side, and so held to no limit: 1 matching function.");
}

TEST_F(WorkGate, ARenamedTestIsJudgedAndAReplacedOneIsNot) {
  const auto Run = [](const std::string &Name, const std::string &Callee,
                      int64_t Work) -> CountedRun {
    return {{"lex", 1, {{1, 1}}},
            {"emit", 1, {{2, 1}}},
            {Name, 1, {{10, Work}}},
            {Name + ";" + Callee, 1, {{20, 5}}}};
  };
  add("old", Run("test_a", "lex", 100));
  add("new", Run("check_a", "lex", 200));
  add("other", Run("test_b", "emit", 200));
  EXPECT_THAT(offenders("1", {"--each", "test_*"}),
              testing::Contains("call check_a: app.c:10 by check_a"));
  EXPECT_CONTAINS(dwell({"diff", "old", "other", "--fail-work", "1", "--each",
                         "test_*", "--each", "lex"}),
                  "Only on the old side");
}

TEST_F(WorkGate, EachMustHaveSomethingToJudge) {
  add("old", benchmark(7, 100));
  CountedRun Inlined = benchmark(7, 100);
  Inlined.pop_back();
  add("new", Inlined);
  EXPECT_CONTAINS(refusal({"diff", "old", "new", "--each", "setup"}),
                  "--each needs --fail-work");
  EXPECT_CONTAINS(refusal(gate("1", {"--each", "setup", "--each", "setop"})),
                  "no function matches 'setop'");
  EXPECT_CONTAINS(refusal(gate("1", {"--each", "body"})),
                  "has calls and work on both sides");
}

TEST_F(WorkGate, ASideOrAProgramWithoutWorkIsRefused) {
  add("old", alone(100));
  write("new/app.dwell", sampleDump());
  EXPECT_CONTAINS(refusal(gate("1")),
                  "the new side lacks it; build with --dwell-count=work");
  add("mixed", alone(100), R"("run":"a","program":"tool")");
  write("mixed/app.dwell", sampleDump(R"("run":"a")"));
  EXPECT_CONTAINS(refusal({"diff", "old", "mixed", "--fail-work", "1"}),
                  "app on the new side, where it has no work");
  EXPECT_CONTAINS(refusal({"diff", "mixed", "mixed", "--fail-work", "1",
                           "--process", "app"}),
                  "nothing to judge");
}

TEST_F(WorkGate, WorkThatLostItsPathOrPhaseIsRefusedWhereThatMatters) {
  const CountedPath Test{"test", 1, {{5, 100}}};
  add("old", {Test});
  add("new",
      {Test, {"(other paths)", 0, {}}, {"(other paths);f", 1, {{9, 1}}}});
  EXPECT_THAT(offenders("5"), IsEmpty());
  EXPECT_CONTAINS(refusal(gate("5", {"--each", "test"})), "DWELL_MAX_CONTEXTS");
  add("phases", {{"test", 1, {{5, 50}}, "parse"}, {"test", 0, {{5, 50}}, "?"}});
  EXPECT_CONTAINS(refusal({"diff", "old", "phases", "--fail-work", "5"}),
                  "DWELL_MAX_CONTEXTS");
}

TEST_F(WorkGate, ACrashFailsAlthoughItDidLessWork) {
  add("old", benchmark(7, 100));
  add("new", alone(1), R"("state":"signal","signal":11)");
  const Outcome Result = attempt(gate("1", {"--each", "body"}));
  EXPECT_EQ(Result.Status, 1);
  EXPECT_CONTAINS(Result.Out, "app crashed with signal 11");
}

TEST_F(WorkGate, WarnsIfWorkWasCountedDifferently) {
  add("old", benchmark(7, 100));
  add("new", benchmark(7, 100, 0), R"("work_model":"LLVM 22")");
  for (const char *Format : {"text", "json", "markdown"})
    EXPECT_THAT(dwell(gate("1", {"--format", Format})),
                testing::AllOf(HasSubstr("old: LLVM 19; new: LLVM 22"),
                               HasSubstr("the work leaves out setup")));
  EXPECT_THAT(dwell({"diff", "old", "old"}), Not(HasSubstr("compilers")));
}

TEST_F(WorkGate, SaysThatGoogleBenchmarkChoosesItsIterations) {
  const std::string Name = "_Z4BM_xRN9benchmark5StateE";
  add("old", {{Name, 5, {{5, 11'111}}}});
  add("new", {{Name, 5, {{5, 14'111}}}});
  EXPECT_CONTAINS(attempt(gate("1", {"--each", "BM_*"})).Out,
                  "--benchmark_min_time=0");
}

TEST_F(WorkGate, EveryFormatNamesTheOffender) {
  add("old", benchmark(7, 100));
  add("new", benchmark(7, 102));
  const auto In = [&](const char *Format) {
    return attempt(gate("1", {"--each", "body", "--format", Format})).Out;
  };
  EXPECT_EQ(lineWith(In("text"), "app.c:40"), "100 102 +2 line └─ app.c:40");
  EXPECT_CONTAINS(
      In("markdown"),
      "| 100 | 102 | +2 | +2.0% | each call | `body` `app.c:1005` |");
  EXPECT_CONTAINS(In("json"), R"("changed":true,"failed":["fail-work"])");
  EXPECT_CONTAINS(attempt(gate("1", {"--each", "body", "-o", "out"})).Err,
                  "main › repeat › body");
}

TEST_F(WorkGate, APlainDiffShowsAnyChangeOfWork) {
  add("old", benchmark(7, 100, 1'000'000));
  add("new", benchmark(7, 100, 999'999));
  const std::string Text = dwell({"diff", "old", "new", "--metric", "work"});
  EXPECT_THAT(Text, StartsWith("Work fell by 1 "));
  EXPECT_CONTAINS(Text, "less work per call");
  EXPECT_THAT(Text, Not(HasSubstr("noise")));
}

} // namespace
} // namespace dwell::test
