// Work in the views and exports. dump/WorkTest.cpp has the choices and sums.

#include "cli/analysis/KnownFunctions.h"
#include "test/cli/Fixture.h"
#include "test/cli/WorkDump.h"

namespace dwell::test {
namespace {

class WorkViews : public CommandTest {
protected:
  void SetUp() override {
    CommandTest::SetUp();
    write("a", workDump());
  }

  /// The row of a listing whose line has the number \p Line.
  static std::string rowOf(const std::string &Listing, int Line) {
    std::string Row;
    for (const char *After : {"\n", "  "})
      if (const size_t At = Listing.find("  " + std::to_string(Line) + After);
          Row.empty() && At != std::string::npos)
        Row = lineWith(Listing.substr(Listing.rfind('\n', At) + 1), "");
    return Row;
  }

  /// A run of 100 ms in which all samples fell in step.
  static DumpText sampled() {
    return workDump(100'000)
        .module("/srv/app")
        .record("names", R"("path":"/srv/app","build_id":"ab",)"
                         R"("names":[[64,6]])")
        .record("samples", R"("samples":[[3,0,64,0,30,9000000]])");
  }
};

TEST_F(WorkViews, AReportShowsItBesideTime) {
  const std::string Out = dwell({"report", "a"});
  EXPECT_CONTAINS(Out, "703 calls  13.5 k work");
  EXPECT_CONTAINS(lineWith(Out, "function"), " work ");
  EXPECT_CONTAINS(lineWith(Out, "scan"), " 10,000 ");
}

TEST_F(WorkViews, ItIsNeverRough) {
  EXPECT_CONTAINS(dwell({"report", "a"}), "too short for samples");
  for (Words Line : std::vector<Words>{{"report"},
                                       {"report", "--inside"},
                                       {"report", "--by", "thread"},
                                       {"report", "--by", "module"},
                                       {"tree"},
                                       {"callers", "step"},
                                       {"lines"}}) {
    Line.insert(Line.end(), {"--metric", "work", "a"});
    const std::string Out = dwell(Line);
    EXPECT_LACKS(Out, "~");
    EXPECT_LACKS(Out, "samples");
    EXPECT_LACKS(Out, "Probes");
  }
}

TEST_F(WorkViews, ItRanksFunctionsAndContexts) {
  EXPECT_EQ(lineWith(dwell({"report", "--metric", "work", "a"}), "scan"),
            "10,000 74.0 10,000 2 5,000 scan app.cpp:10");
  EXPECT_EQ(lineWith(dwell({"tree", "--metric", "work", "a"}), "main"),
            "13,515 100.0 2,115 1 main app.cpp:1");
  EXPECT_EQ(folded({"--metric", "work", "a"}),
            "main 2115,main;scan 10000,main;step 1400");
  EXPECT_CONTAINS(dwell({"export", "--format", "csv", "a"}),
                  "work,inclusive_work");
}

TEST_F(WorkViews, RankingByItNeedsNoBinary) {
  write("b", workDump()
                 .module("/srv/gone")
                 .record("samples", R"("samples":[[3,0,64,0,1,90]])"));
  for (const char *Command : {"report", "lines"}) {
    EXPECT_CONTAINS(dwell({Command, "b"}), "/srv/gone");
    EXPECT_LACKS(dwell({Command, "--metric", "work", "b"}), "/srv/gone");
  }
}

TEST_F(WorkViews, PhasesHaveIt) {
  const std::string Out = dwell({"phases", "--metric", "work", "a"});
  EXPECT_EQ(lineWith(Out, "load"), "9,000 66.6 1 load");
  EXPECT_EQ(lineWith(Out, "unattributed"), "4,515 33.4 unattributed");
  EXPECT_LACKS(Out, "block");
  EXPECT_CONTAINS(lineWith(dwell({"phases", "a"}), "load"), " 9,000 ");
  EXPECT_CONTAINS(dwell({"export", "--format", "json", "a"}),
                  R"("max_ns":0,"inclusive_work":9000})");
}

TEST_F(WorkViews, TopShowsItsRate) {
  EXPECT_CONTAINS(lineWith(dwell({"top", "--metric", "work", "a"}), "scan"),
                  "100 k work/s");
}

TEST_F(WorkViews, InlinedRowsTakeTheirPart) {
  EXPECT_EQ(folded({"--metric", "work", "--inside", "a"}),
            "main 2115,main;scan 2000,main;scan;find 5000,"
            "main;scan;find;matches 3000,main;step 1400");
  EXPECT_EQ(folded({"--metric", "work", "--inside", "--focus", "find", "a"}),
            "find 5000,find;matches 3000");
  EXPECT_CONTAINS(dwell({"lines", "--metric", "work", "--inside", "--focus",
                         "matches", "a"}),
                  "3,000 work");
}

TEST_F(WorkViews, LinesShowItAndTheirCallsWithoutASample) {
  const std::string Out = dwell({"lines", "a"});
  EXPECT_CONTAINS(Out, "metric: work");
  EXPECT_LT(Out.find("scan  /src"), Out.find("main  /src"));
  EXPECT_EQ(lineWith(Out, "scan  /src"),
            "scan /src/app.cpp 2 calls 10,000 self work 10,000 inclusive");
  EXPECT_EQ(rowOf(Out, 12), "1,500 15.0 12");
  EXPECT_EQ(rowOf(Out, 13), "8,500 85.0 40 13 [find 94%]");
  EXPECT_EQ(rowOf(Out, 31), "3,000 30.0 40 31");
  EXPECT_EQ(rowOf(Out, 4), "2,100 99.3 700 4");
  EXPECT_LACKS(Out, "algo.h");
  EXPECT_CONTAINS(dwell({"lines", "--match", "find", "a"}), "algo.h");
  EXPECT_CONTAINS(refusal({"lines", "--asm", "--metric", "work", "a"}),
                  "not counted by instruction");
}

TEST_F(WorkViews, LinesShowItBesideSampledTime) {
  write("b", sampled());
  const std::string Out = dwell({"lines", "b"});
  EXPECT_LACKS(Out, "metric: work");
  EXPECT_EQ(rowOf(Out, 21), "9.00 ms 100.0 9.00 ms 140,000,000 21");
  EXPECT_EQ(rowOf(Out, 4), "210,000,000 70,000,000 4");
  EXPECT_LACKS(Out, "has no known line");
}

TEST_F(WorkViews, ALineIsListedForItsCallsAlone) {
  const std::string Out = dwell({"lines", "--threshold", "50", "a"});
  EXPECT_EQ(rowOf(Out, 4), "2,100 99.3 700 4");
  EXPECT_LACKS(Out, "step  /src");
}

TEST_F(WorkViews, AProbedLineShowsItsOwn) {
  write("b",
        DumpText()
            .record("columns", R"("names":["work"])")
            .function("f")
            .line("f", "/src/app.c", 2)
            .function("g")
            .thread()
            .record("rows", R"("rows":[[-1,0,1,0,0,0,0,3],)"
                            R"([0,1,1,100,0,0,0,40],[1,2,1,100,0,0,0,500]])"));
  EXPECT_EQ(lineWith(dwell({"lines", "b"}), "[g"),
            "1 100 ns 200 ns 200 ns 40 2 [g 50%]");
}

TEST_F(WorkViews, AListingSaysWhatHasNoLine) {
  EXPECT_CONTAINS(dwell({"lines", "--hide", "step", "a"}),
                  "40% of its own work has no known line.");
}

TEST_F(WorkViews, SourceLinesHoldWhatWasInlined) {
  const std::string Out = dwell({"export", "--format", "json", "a"});
  const auto Line = [](int Number, const char *Middle, const char *End) {
    return R"("line":)" + std::to_string(Number) + R"(,"function":)" + Middle +
           R"(,"self_cpu_ns":0,"inclusive_cpu_ns":0,"inclusive_ns":0,)" + End;
  };
  EXPECT_CONTAINS(
      Out, Line(13, R"(0,"inlined":false)", R"("work":8500,"calls":40})"));
  EXPECT_CONTAINS(
      Out, Line(31, R"(0,"inlined":true)", R"("work":3000,"calls":40})"));
  EXPECT_CONTAINS(
      Out, Line(4, R"(1,"inlined":false)", R"("work":2100,"calls":700})"));
  EXPECT_CONTAINS(Out, R"("work_model":"LLVM 19, weights 1")");
}

TEST_F(WorkViews, FunctionsOfAnotherLevelAreNamed) {
  EXPECT_LACKS(dwell({"report", "--inside", "a"}), "leaves out");
  write("b", DumpText(R"("pid":82)")
                 .record("columns", R"("names":["cpu_ns"])")
                 .function("tool")
                 .function("helper")
                 .external("read")
                 .function("empty", "/src/app.c", 9, R"("work":true)")
                 .thread()
                 .record("rows", R"("rows":[[-1,0,1,9,0,0,0,9],)"
                                 R"([0,1,5,9,0,0,0,9],[0,2,7,9,0,0,0,9],)"
                                 R"([0,3,8,0,0,0,0,0]])"));
  dwell({"merge", "-o", "ab", "a", "b"});
  EXPECT_CONTAINS(dwell({"report", "ab"}),
                  "warning: the work leaves out helper and 1 other function, "
                  "which ran and were not built with --dwell-count=work");
}

TEST(KnownFunctions, ASamplesFrameJoinsTheFunctionThatWorkNames) {
  PlaceTable Places;
  for (const uint32_t Start : {10, 20})
    Places.add(Frame{{"size", "/inc/a.h", Start + 1, "/inc/a.h", Start, {}}});
  const KnownFunctions Known(Places);
  const auto Completed = [&](const char *Symbol, uint32_t Line) {
    SourceFrame F{Symbol, "/bin/../inc/a.h", Line, "", 0, {}};
    Known.complete(F);
    return F.File + ":" + std::to_string(F.FunctionLine);
  };
  EXPECT_EQ(Completed("size", 19), "/inc/a.h:10");
  EXPECT_EQ(Completed("size", 20), "/inc/a.h:20");
  EXPECT_EQ(Completed("size", 0), "/inc/a.h:10");
  EXPECT_EQ(Completed("empty", 12), "/bin/../inc/a.h:0");
}

} // namespace
} // namespace dwell::test
