// Changes of the source that must fail no gate, and growth that hides among
// them.

#include "test/cli/DiffFixture.h"

namespace dwell::test {
namespace {

using Refactoring = DiffFixture;

TEST_F(Refactoring, ARenamedFunctionIsTheSameFunction) {
  add("old", {{"main"}, {"main;add_node", 1000, 100, 1000}});
  add("new", {{"main"}, {"main;append_node", 1000, 100, 1000}});
  EXPECT_EQ(failures(), "");
  const std::string Out = dwell({"diff", "old", "new"});
  EXPECT_CONTAINS(Out, "No function changed");
  EXPECT_CONTAINS(Out, "1 function under a new name");
  EXPECT_CONTAINS(dwell({"diff", "old", "new", "--format", "json"}),
                  R"("old_name":"add_node")");
}

TEST_F(Refactoring, AWholeLibraryMayBeRenamedAndMoved) {
  for (const std::string Side : {"old", "new"}) {
    RunWork Work{{"main"}};
    for (int64_t I = 0; I != 30; ++I)
      Work.push_back({Work[I / 2].Path + ";" + Side + std::to_string(I), 50,
                      10 + I, 100 * I});
    File = "/src/" + Side + ".c";
    add(Side, Work);
  }
  EXPECT_EQ(failures(), "");
  EXPECT_CONTAINS(dwell({"diff", "old", "new"}), "No function changed");
}

TEST_F(Refactoring, ARenameHidesNoGrowth) {
  const auto Run = [](const std::string &Name, int64_t Calls, int64_t Allocs) {
    return RunWork{{"main"},
                   {"main;bulk", 1000000, 0, 1000000},
                   {"main;" + Name, Calls, 0, Allocs},
                   {"main;" + Name + ";leaf", 7}};
  };
  add("old", Run("a", 10, 10));
  add("new", Run("b", 10, 20));
  EXPECT_CONTAINS(lineWith(failureOf("--fail-allocs"), "+100.0%"), "was a");
  add("often", Run("b", 20, 10));
  EXPECT_CONTAINS(failureOf("--fail-calls", "10", "often"), "+100.0%  b");
}

TEST_F(Refactoring, UnrelatedFunctionsAreNoRename) {
  add("old", {{"main"}, {"main;a"}, {"main;a;gone", 5}, {"main;b"}});
  add("new", {{"main"}, {"main;a"}, {"main;b"}, {"main;b;fresh", 5}});
  const std::string Out = dwell({"diff", "old", "new"});
  EXPECT_CONTAINS(Out, "vanished");
  EXPECT_LACKS(Out, "new name");
}

TEST_F(Refactoring, NorAreFunctionsThatShareOnlyTheirCallerAndCalls) {
  const auto Run = [](const char *Name, const char *File, int Line, int End) {
    return DumpText()
        .function("main", "/a.c", 1, R"("end_line":9)")
        .function(Name, File, Line, R"("end_line":)" + std::to_string(End))
        .thread()
        .row(-1, 0, 1, Ms)
        .row(0, 1, 3, Ms);
  };
  write("old", Run("f", "/b.c", 10, 15));
  write("other", Run("g", "/c.c", 30, 32));
  write("moved", Run("g", "/c.c", 30, 35));
  EXPECT_LACKS(dwell({"diff", "old", "other"}), "new name");
  EXPECT_CONTAINS(dwell({"diff", "old", "moved"}), "new name");
}

std::string lambda(int Number) {
  const std::string Name = "$_" + std::to_string(Number);
  return "main;_ZZ4mainENK" + std::to_string(Name.size()) + Name + "clEv";
}

std::string lambdaOfInlineFunction(int Number) {
  return "main;_ZZ1fvENKUlvE" +
         (Number == 0 ? "" : std::to_string(Number - 1)) + "_clEv";
}

std::string parallelRegion(int Number) {
  return "main;main.omp_region." + std::to_string(Number + 1);
}

TEST_F(Refactoring, NumberedFunctionsKeepTheirIdentityWhenOneIsAdded) {
  for (const auto Symbol : {lambda, lambdaOfInlineFunction, parallelRegion}) {
    const auto Run = [&](int AddedAt, int64_t LastCalls) {
      RunWork Work{{"main", 1, 500, 100000}, {"main;bulk", 1000000}};
      int Number = 0;
      for (int64_t I = 0; I != 12; ++I) {
        if (I == AddedAt)
          Work.push_back({Symbol(Number++), 10, 1, 3});
        Work.push_back({Symbol(Number++), I == 11 ? LastCalls : 10,
                        I % 2 ? 10 : 80, I % 3 * 500});
      }
      return dumpOf(Work);
    };
    write("old", Run(-1, 2000));
    for (const int AddedAt : {0, 5, 11}) {
      write("new", Run(AddedAt, 2000));
      EXPECT_EQ(failures(), "") << AddedAt;
      write("new", Run(AddedAt, 3000));
      EXPECT_CONTAINS(failureOf("--fail-calls"), "+50.0%");
    }
  }
}

TEST_F(Refactoring, InliningFailsNothing) {
  add("old", {{"main"},
              {"main;f", 10, 20, 5},
              {"main;f;g", 10, 100, 100},
              {"main;f;g;h", 10, 100, 100},
              {"main;h", 10, 100, 100}});
  add("new", {{"main"}, {"main;f", 10, 225, 205}, {"main;h", 10, 100, 100}});
  EXPECT_EQ(failures(), "");
}

TEST_F(Refactoring, TheCompilerMayInlineOneCallInPlaceOfAnother) {
  const RunWork Common{{"main"}, {"main;f"}, {"main;g"}, {"main;h"}};
  const auto Run = [&](RunWork Own) {
    Own.insert(Own.begin(), Common.begin(), Common.end());
    return Own;
  };
  // The sums of grow and of h stay as they were.
  add("old", Run({{"main;f;a"},
                  {"main;f;a;grow", 5, 0, 50},
                  {"main;g;b", 1, 0, 50},
                  {"main;h;in", 2, 0, 30}}));
  add("new", Run({{"main;f;a", 1, 0, 50},
                  {"main;g;b"},
                  {"main;g;b;grow", 5, 0, 50},
                  {"main;h;out", 3, 0, 30}}));
  EXPECT_EQ(failureOf("--fail-allocs"), "");
}

TEST_F(Refactoring, AnExtractedHelperAddsOnlyItsCalls) {
  add("old", {{"main"}, {"main;a", 10, 200, 2000}, {"main;b", 10, 100, 1000}});
  // The second helper can have its share only from a, so the first must leave
  // it.
  add("new", {{"main"},
              {"main;a", 10},
              {"main;a;first", 10, 50, 500},
              {"main;a;second", 10, 150, 1500},
              {"main;b", 10},
              {"main;b;first", 10, 100, 1000}});
  EXPECT_EQ(failureOf("--fail-allocs") + failureOf("--fail-time"), "");
  EXPECT_CONTAINS(failureOf("--fail-calls"), "first");
}

TEST_F(Refactoring, WhatMovedCountsOnceAndHidesNoMore) {
  add("old", {{"main"}, {"main;f", 1, 0, 1000}});
  add("new", {{"main"},
              {"main;f"},
              {"main;f;helper", 1, 0, 900},
              {"main;f;waste", 2, 0, 1000}});
  const std::string Out = failureOf("--fail-allocs");
  EXPECT_CONTAINS(lineWith(Out, "waste"), "0 1,000 new 100 only moved here");
  EXPECT_LACKS(Out, "helper");
}

TEST_F(Refactoring, AGainElsewhereExcusesNoGrowth) {
  add("old", {{"main"}, {"main;f", 1, 100, 100}, {"main;g", 1, 200, 200}});
  add("new", {{"main"}, {"main;f", 1, 200, 200}, {"main;g", 1, 100, 100}});
  EXPECT_CONTAINS(failureOf("--fail-allocs"), "+100.0%  f");
  EXPECT_CONTAINS(failureOf("--fail-time"), "+100.0%  f");
}

TEST_F(Refactoring, OneMoreAllocationFailsOnlyALimitOfZero) {
  add("old", {{"main"}, {"main;f", 1, 0, 1}});
  add("new", {{"main", 1, 0, 1}, {"main;f", 1, 0, 2}});
  EXPECT_EQ(failureOf("--fail-allocs", "0.1"), "");
  EXPECT_CONTAINS(failureOf("--fail-allocs", "0"), "+100.0%  f");
  add("two", {{"main", 1, 0, 2}, {"main;f", 1, 0, 1}});
  EXPECT_CONTAINS(failureOf("--fail-allocs", "10", "two"), "main");
}

} // namespace
} // namespace dwell::test
