// The line and the path that a failure of the gate on work names.

#include "test/cli/WorkFixture.h"

namespace dwell::test {
namespace {

class WorkCause : public WorkFixture {
protected:
  std::string causeOf(const CountedRun &Old, const CountedRun &New) {
    add("old", Old);
    add("new", New);
    const Words Found = offenders("0");
    return Found.size() == 1 ? Found[0].substr(Found[0].find(':') + 2) : "";
  }
};

TEST_F(WorkCause, LinesMayMoveOntoEachOthersNumbers) {
  EXPECT_EQ(causeOf({{"main", 1, {{10, 900'000}, {11, 500}, {12, 70}}}},
                    {{"main", 1, {{11, 900'000}, {12, 800}, {13, 70}}}}),
            "app.c:12 by main");
}

TEST_F(WorkCause, AnInsertedLineIsNotTakenForTheOneThatItDisplaced) {
  EXPECT_EQ(causeOf({{"main", 1, {{10, 1000}}}},
                    {{"main", 1, {{10, 900}, {11, 1000}}}}),
            "app.c:10 by main");
}

TEST_F(WorkCause, ALineMayGrowToTheWorkOfItsNeighbour) {
  EXPECT_EQ(causeOf({{"main", 1, {{10, 1000}, {11, 2000}}}},
                    {{"main", 1, {{20, 2000}, {21, 2000}}}}),
            "app.c:20 by main");
}

TEST_F(WorkCause, LinesThatGrowTogetherKeepTheirCounterparts) {
  add("old", {{"main", 1, {{10, 100}, {11, 300}, {12, 900}}}});
  add("new", {{"main", 1, {{20, 300}, {21, 900}, {22, 2700}}}});
  EXPECT_EQ(lineWith(attempt(gate("0")).Out, "app.c:22"),
            "900 2,700 +1,800 line └─ app.c:22");
}

TEST_F(WorkCause, AnExtractedLoopIsNoGrowth) {
  EXPECT_EQ(causeOf({{"main", 1, {{10, 900'000}, {11, 500}}}},
                    {{"main", 1, {{20, 5, 1}, {21, 3500}}},
                     {"main;helper", 1, {{10, 900'010}}}}),
            "app.c:21 by main");
}

TEST_F(WorkCause, AFunctionMayBeRenamedAndGrow) {
  EXPECT_EQ(causeOf({{"before", 1, {{10, 900'000}, {11, 500}}}},
                    {{"after", 1, {{30, 900'000}, {31, 5000}}}}),
            "app.c:31 by after");
}

TEST_F(WorkCause, ThePathIsThatOfTheCallerThatGrew) {
  const auto Run = [](int64_t Work) -> CountedRun {
    return {{"main", 1, {}},
            {"main;read", 1, {}},
            {"main;read;scan", 1, {{7, 90'000, 0, "algo.h"}}},
            {"main;write", 1, {}},
            {"main;write;scan", 1, {{7, Work, 0, "algo.h"}}}};
  };
  EXPECT_EQ(causeOf(Run(100), Run(300)), "app.c:7 by main › write › scan");
}

TEST_F(WorkCause, CallersThatShareTheGrowthAreSkipped) {
  const auto Run = [](int64_t Work) -> CountedRun {
    return {{"main", 1, {}},
            {"main;read", 1, {}},
            {"main;read;scan", 1, {{7, Work}, {8, Work}}},
            {"main;write", 1, {}},
            {"main;write;scan", 1, {{7, Work}, {8, Work}}}};
  };
  EXPECT_EQ(causeOf(Run(100), Run(300)), "app.c:7 app.c:8 by main › … › scan");
}

TEST_F(WorkCause, ASystemFunctionCountsForTheLineThatCalledIt) {
  const auto Run = [](int64_t Work) -> CountedRun {
    return {
        {"main", 1, {{5, 90, 1, "vector.h"}, {6, 9, 1, "algo.h"}, {7, 9, 1}}},
        {"main;std_sort", 1, {{100, 50, 4}}},
        {"main;std_sort;std_partition", 4, {{200, Work}}}};
  };
  EXPECT_EQ(causeOf(Run(100), Run(300)), "app.c:6 by main");
}

TEST_F(WorkCause, TwoLinesThatCallOneSystemFunctionAreBothGuesses) {
  const auto Run = [](int64_t Work) -> CountedRun {
    return {{"main", 1, {{5, 9, 9, "algo.h"}, {6, 9, 1, "algo.h"}}},
            {"main;std_sort", 10, {{100, Work}}}};
  };
  EXPECT_EQ(causeOf(Run(1000), Run(3000)), "app.c:5? app.c:6? by main");
}

TEST_F(WorkCause, WithoutASignOfTheCallingLineTheFunctionsStartStandsIn) {
  const auto Run = [](int64_t Work) -> CountedRun {
    return {{"main", 1, {{5, 9, 2}, {6, 9, 2}, {7, Work / 100, 2}, {8, 9, 2}}},
            {"main;std_find", 1, {{100, Work}}}};
  };
  EXPECT_EQ(causeOf(Run(1000), Run(3000)), "app.c:1001? app.c:7 by main");
}

} // namespace
} // namespace dwell::test
