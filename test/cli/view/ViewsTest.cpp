#include "cli/analysis/Activity.h"
#include "test/cli/Fixture.h"

namespace dwell::test {
namespace {

class Views : public CommandTest {
protected:
  /// lex is called from parse and from main, and calls read from both.
  void writeTwoCallers() {
    write("app.dwell", sampleDump()
                           .row(0, 2, 500, 4 * Ms)
                           .row(4, 3, 1, Ms)
                           .row(2, 3, 2, 5 * Ms));
  }

  void writeLines(const std::string &File) {
    write("app.dwell", DumpText()
                           .function("f", File, 1)
                           .line("f", File, 2, SourceMd5)
                           .line("f", File, 4, SourceMd5)
                           .function("g")
                           .thread()
                           .row(-1, 0, 1, 0)
                           .row(0, 1, 1000, 3 * Ms, Ms)
                           .row(1, 3, 1000, 6 * Ms));
  }

  const std::string Source =
      "void f() {\r\n\tg();\r\n  // why\r\n  h();\r\n}\r\n";
  const std::string SourceMd5 = "ffd91be1d875e8b54c881214b414e3d7";
};

TEST_F(Views, TreeShowsPathsLongestFirst) {
  write("app.dwell", sampleDump());
  const std::string Out = dwell({"tree"});
  EXPECT_EQ(lineWith(Out, "main"), "100 ms 100.0 10.0 ms 1 main app.c:30");
  EXPECT_CONTAINS(Out, "2  ├ parse");
  EXPECT_CONTAINS(Out, "2,000  │ └ lex");
  EXPECT_CONTAINS(Out, "4  └ read  [external]");
}

TEST_F(Views, TreeSaysWhatItLeftOut) {
  write("app.dwell", sampleDump());
  EXPECT_CONTAINS(dwell({"tree", "--depth", "2"}),
                  "1 more context, 15.0% in all (--depth 0 shows more).");
  const std::string Out = dwell({"tree", "--threshold", "30"});
  EXPECT_CONTAINS(Out, "└ parse");
  EXPECT_CONTAINS(Out, "2 more contexts, 40.0% in all");
}

TEST_F(Views, FocusJoinsEveryPathToAFunction) {
  writeTwoCallers();
  const std::string Out = dwell({"tree", "--focus", "lex"});
  EXPECT_EQ(lineWith(Out, "lex.c"), "25.0 ms 100.0 19.0 ms 2,500 lex lex.c:5");
  EXPECT_EQ(lineWith(Out, "[external]"),
            "6.00 ms 24.0 6.00 ms 3 └ read [external]");
  EXPECT_LACKS(Out, "main");
}

TEST_F(Views, AFocusKeepsTheThresholdOnThePrintedShare) {
  writeTwoCallers();
  EXPECT_CONTAINS(dwell({"tree", "--focus", "lex", "--threshold", "23"}),
                  "[external]");
  EXPECT_LACKS(dwell({"tree", "--focus", "lex", "--threshold", "25"}),
               "[external]");
  write("small", sampleDump().row(0, 4, 1, 1000));
  EXPECT_CONTAINS(dwell({"tree", "--focus", "idle", "small"}),
                  "idle  app.c:10");
}

TEST_F(Views, CallersAreMeasuredNotApportioned) {
  writeTwoCallers();
  const std::string Out = dwell({"callers", "lex"});
  EXPECT_EQ(lineWith(Out, "parse"),
            "20.0 ms 80.0 15.0 ms 2,000 10.0 µs parse app.c:20");
  EXPECT_EQ(lineWith(Out, "main"),
            "5.00 ms 20.0 4.00 ms 500 10.0 µs main app.c:30");
  EXPECT_EQ(lineWith(Out, "[external]"),
            "6.00 ms 24.0 6.00 ms 3 2.00 ms read [external]");
  EXPECT_CONTAINS(dwell({"callers", "main"}), "(top of a thread)");
  EXPECT_CONTAINS(refusal({"callers", "app.dwell"}), "a function's name first");
}

TEST_F(Views, LinesAnnotateTheSource) {
  write("a.c", Source);
  writeLines("a.c");
  const std::string Out = dwell({"lines"});
  EXPECT_EQ(lineWith(Out, "g();"),
            "1,000 2.00 ms 8.00 ms 8.00 µs 2 g(); [g 75%]");
  EXPECT_EQ(lineWith(Out, "why"), "3 // why");
  EXPECT_EQ(lineWith(Out, "h();"), "0 4 h();");
  EXPECT_LACKS(Out, "warning");
  EXPECT_EQ(lineWith(dwell({"lines", "--raw"}), "g();"),
            "1,000 3.00 ms 9.00 ms 9.00 µs 2 g(); [g 67%]");
  EXPECT_CONTAINS(refusal({"lines", "--match", "g"}), "not profiled by line");
}

TEST_F(Views, CallersHaveTheExactFiguresOfProbedLines) {
  writeLines("a.c");
  EXPECT_EQ(lineWith(dwell({"callers", "g"}), "at a.c:2"),
            "6.00 ms 100.0 1,000 6.00 µs at a.c:2");
}

TEST_F(Views, LinesKeepTheirFiguresWithoutTheSource) {
  writeLines("/gone/lib/a.c");
  std::string Out = dwell({"lines"});
  EXPECT_CONTAINS(Out, "the source /gone/lib/a.c is missing");
  EXPECT_EQ(lineWith(Out, "8.00 µs"),
            "1,000 2.00 ms 8.00 ms 8.00 µs 2 [g 75%]");

  write("copy/a.c", "wrong\n");
  write("copy/lib/a.c", Source + "// more\n");
  Out = dwell({"lines", "--source-root", "copy"});
  EXPECT_CONTAINS(Out, "copy/lib/a.c has changed since the build");
  EXPECT_EQ(lineWith(Out, "8.00 µs"),
            "1,000 2.00 ms 8.00 ms 8.00 µs 2 [g 75%]");

  write("copy/a.c", Source);
  Out = dwell({"lines", "--source-root", "copy"});
  EXPECT_LACKS(Out, "warning");
  EXPECT_EQ(lineWith(Out, "g();"),
            "1,000 2.00 ms 8.00 ms 8.00 µs 2 g(); [g 75%]");
}

TEST_F(Views, EmptyViewsSayHowToFillThem) {
  write("app.dwell", sampleDump());
  EXPECT_CONTAINS(dwell({"lines"}), "DWELL_LINES");
  EXPECT_CONTAINS(dwell({"phases"}), "dwell_phase_begin");
}

TEST_F(Views, PhasesShowTheTreeSubjectsAndCounters) {
  write("app.dwell",
        DumpText()
            .thread("app", R"("phase_wall_ns":100000000)")
            .phase(-1, "compile", 1, 80 * Ms,
                   R"("min_ns":80000000,"max_ns":80000000)")
            .phase(0, "scan", 2, 10 * Ms)
            .phase(0, "emit", 2, 60 * Ms)
            .record("subject",
                    R"("name":"a.x","calls":1,"inclusive_ns":40000000)")
            .record("counter", R"("name":"tokens","value":-1200)"));
  const std::string Out = dwell({"phases"});
  EXPECT_EQ(lineWith(Out, "compile"),
            "80.0 ms 80.0 1 80.0 ms 80.0 ms 80.0 ms 80.0 ms compile");
  EXPECT_LT(Out.find("├ emit"), Out.find("└ scan"));
  EXPECT_EQ(lineWith(Out, "unattributed"), "20.0 ms 20.0 unattributed");
  EXPECT_EQ(lineWith(Out, "total"), "100 ms 100.0 total");
  EXPECT_EQ(lineWith(Out, "a.x"), "40.0 ms 40.0 1 a.x");
  EXPECT_EQ(lineWith(Out, "tokens"), "-1,200 tokens");
  EXPECT_CONTAINS(dwell({"phases", "--depth", "1"}), "2 more phases");
  EXPECT_CONTAINS(dwell({"phases", "--threshold", "20"}), "1 more phase ");
}

Profile checkpoint(int64_t WallMs, int64_t Calls, int64_t SelfMs) {
  return profileOf(DumpText(R"("state":"checkpoint","wall_ns":)" +
                            std::to_string(WallMs * Ms))
                       .function("f")
                       .thread()
                       .row(-1, 0, Calls, SelfMs * Ms));
}

TEST(Top, RatesAreOfTheLastInterval) {
  ActivityTracker Tracker;
  Tracker.update("a", checkpoint(1000, 10, 1000));
  Tracker.update("a", checkpoint(3000, 610, 1500));
  Tracker.update("b", checkpoint(500, 50, 250));
  const Activity A = Tracker.current({"a", "b"});
  EXPECT_EQ(A.IntervalNs, 2000u * Ms);
  EXPECT_DOUBLE_EQ(A.Functions.at(0).CallsPerSecond, 300 + 100);
  EXPECT_DOUBLE_EQ(A.Functions.at(0).SelfLoad, 0.25 + 0.5);
  EXPECT_EQ(A.Functions.at(0).SoFar.calls(), 660u);
}

TEST(Top, StartsAgainAfterAReset) {
  ActivityTracker Tracker;
  Tracker.update("a", checkpoint(9000, 900, 9000));
  Tracker.update("a", checkpoint(500, 5, 500));
  EXPECT_DOUBLE_EQ(Tracker.current({"a"}).Functions.at(0).CallsPerSecond, 10);
}

TEST_F(Views, TopInAPipeEndsWithTheProgram) {
  write("app.dwell", sampleDump());
  const std::string Out = dwell({"top"});
  EXPECT_CONTAINS(Out, "app  ended");
  EXPECT_EQ(lineWith(Out, "lex"), "15.0 15.0 20.0 k 2,000 lex lex.c:5");
}

} // namespace
} // namespace dwell::test
