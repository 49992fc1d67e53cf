// The inclusive time of lines in listings, lists of callers and exports.

#include "test/cli/StackDump.h"

#include "llvm/Support/JSON.h"

namespace dwell::test {
namespace {

class CallingLineViews : public CommandTest {
protected:
  /// Each line of the source is its own name, as `<7>`.
  std::string listing(Words Options = {}) {
    std::string Source;
    for (int Line = 1; Line <= 60; ++Line)
      Source += "<" + std::to_string(Line) + ">\n";
    write("app.c", Source);
    Options.insert(Options.begin(), {"lines", "--source-root", "."});
    return dwell(Options);
  }

  /// Returns `self inclusive-cpu inclusive` in milliseconds for each line.
  std::map<int64_t, std::string> sourceLines() {
    const llvm::json::Value Export =
        llvm::cantFail(llvm::json::parse(dwell({"export", "--format=json"})));
    std::map<int64_t, std::string> Lines;
    for (const auto &Each : *Export.getAsObject()->getArray("source_lines")) {
      const llvm::json::Object &Row = *Each.getAsObject();
      std::string &Text = Lines[*Row.getInteger("line")];
      for (const char *Field :
           {"self_cpu_ns", "inclusive_cpu_ns", "inclusive_ns"})
        Text += std::to_string((*Row.getInteger(Field) + Ms / 2) / Ms) + " ";
      Text += *Row.getBoolean("inlined") ? "inlined" : "own";
    }
    return Lines;
  }
};

/// `main` calls `burn` from two lines, sleeps on two more and calls a library
/// on the last. One call to `burn` is in code that was inlined.
StackDump shop() {
  StackDump Dump;
  Dump.row("main", 200)
      .row("main/burn", 400)
      .external("main/usleep", /*BlockedMs=*/400)
      .sample("main", 50, "main:6")
      .sample("main", 150, "main:6 c/snprintf:0 c/digit:0")
      .sample("main/burn", 400, "burn:12")
      .call("main/burn", 100, "main:2")
      .call("main/burn", 300, "main:3>twice:20")
      .wait("main/usleep", 100, "main:4")
      .wait("main/usleep", 300, "main:5");
  return Dump;
}

TEST_F(CallingLineViews, ALineLeadsWithItsInclusiveTimeAndNamesItsCallees) {
  write("a.dwell", shop().dump());
  const std::string Text = listing();
  EXPECT_CONTAINS(Text, "1 call  200 ms self CPU  1.00 s inclusive");
  EXPECT_EQ(lineWith(Text, "<2>"), "100 ms 10.0 2 <2> [burn]");
  EXPECT_EQ(lineWith(Text, "<3>"), "300 ms 30.0 3 <3> [twice]");
  EXPECT_EQ(lineWith(Text, "<5>"), "300 ms 30.0 300 ms 5 <5> [usleep]");
  EXPECT_EQ(lineWith(Text, "<6>"), "200 ms 20.0 50.0 ms 6 <6> [snprintf 75%]");
  EXPECT_LACKS(Text, "no known line");
  EXPECT_LACKS(Text, "cut short");
}

TEST_F(CallingLineViews, TheMetricChoosesTheFigure) {
  write("a.dwell", shop().dump());
  const std::string Cpu = listing({"--metric=cpu"});
  EXPECT_CONTAINS(Cpu, "600 ms inclusive cpu");
  EXPECT_EQ(lineWith(Cpu, "<3>"), "300 ms 50.0 3 <3> [twice]");
  EXPECT_LACKS(Cpu, "usleep");
  const std::string Wait = listing({"--metric=wait"});
  EXPECT_EQ(lineWith(Wait, "<5>"), "300 ms 75.0 5 <5> [usleep]");
  EXPECT_LACKS(Wait, "burn");
}

TEST_F(CallingLineViews, AChainGivesWayToTheFunctionsThatWorkOrDivide) {
  StackDump Dump;
  Dump.row("main", 0)
      .row("main/pass", 0)
      .row("main/pass/split", 0)
      .row("main/pass/split/burn", 100)
      .call("main/pass", 100, "main:2")
      .call("main/pass/split", 100, "pass:15")
      .call("main/pass/split/burn", 40, "split:30")
      .call("main/pass/split/burn", 60, "split:31")
      .sample("main/pass/split/burn", 100, "burn:50");
  write("a.dwell", Dump.dump());
  const std::string Text = listing();
  EXPECT_EQ(lineWith(Text, "<2>"), "100 ms 100.0 2 <2> [pass]");
  EXPECT_CONTAINS(Text, "split  /src/app.c");
  EXPECT_LT(Text.find("split  /src"), Text.find("burn  /src"));
  EXPECT_LACKS(Text, "pass  /src");
  EXPECT_CONTAINS(Text, "1 more function had samples");
  EXPECT_CONTAINS(listing({"--match=pass"}), "<15>  [split]");
}

TEST_F(CallingLineViews, MinorLinesAreShownOnlyAmongOthers) {
  StackDump Dump;
  Dump.row("main", 1000)
      .sample("main", 498, "main:2")
      .sample("main", 2, "main:3")
      .sample("main", 497, "main:4")
      .sample("main", 3, "main:40");
  write("a.dwell", Dump.dump());
  EXPECT_CONTAINS(lineWith(listing(), "<3>"), "~2.00 ms 0.2");
  EXPECT_LACKS(listing(), "<40>");
  EXPECT_CONTAINS(lineWith(listing({"--threshold=0"}), "<40>"), "~3.00 ms");
}

TEST_F(CallingLineViews, TimeWithoutALineIsStated) {
  StackDump Dump;
  Dump.row("main", 0)
      .row("main/burn", 100, /*BlockedMs=*/100)
      .sample("main/burn", 100, "burn:12")
      .call("main/burn", 100, "main:2");
  write("a.dwell", Dump.dump());
  EXPECT_CONTAINS(listing({"--match=main"}),
                  "50% of its inclusive time has no known line.\n");
  EXPECT_CONTAINS(listing({"--match=burn"}), "Most of that is waiting");
  EXPECT_LACKS(listing({"--metric=cpu"}), "no known line");
}

TEST_F(CallingLineViews, TimeInTasksIsGivenAsTheReason) {
  StackDump Dump;
  Dump.row("main", 0)
      .row("main/burn", 400)
      .sample("main/burn", 400, "burn:12")
      .call("main/burn", 100, "main:2")
      .call("main/burn", 300, "");
  write("a.dwell", Dump.dump());
  EXPECT_CONTAINS(listing({"--match=main"}),
                  "75% of its inclusive time has no known line. Most of that "
                  "is in tasks");
}

TEST_F(CallingLineViews, ACoroutinesPartsAndWrappersAreNoInsideRows) {
  StackDump Dump;
  Dump.row("f", 400)
      .sample("f", 300, "f.resume:2")
      .sample("f", 100,
              "f.resume:3>f.__await_suspend_wrapper__await:3>post:20");
  write("a.dwell", Dump.dump());
  EXPECT_EQ(folded({"--inside"}), "f 300000000,f;post 100000000");
}

TEST_F(CallingLineViews, StacksThatWereCutShortAreNotedWhereTheyMatter) {
  const auto Write = [&](int64_t CutMs) {
    StackDump Dump;
    Dump.row("main", 1000)
        .sample("main", 1000 - CutMs, "main:2")
        .sample("main", CutMs, "z/odd:0 z/leaf:0", StackEnd::Cut);
    write("a.dwell", Dump.dump());
  };
  Write(250);
  const char *Note = "25% of the sampled time has stacks that were cut short, "
                     "mostly in odd,";
  EXPECT_CONTAINS(listing(), Note);
  EXPECT_CONTAINS(dwell({"callers", "main"}), Note);
  EXPECT_CONTAINS(dwell({"tree", "--inside"}), Note);
  EXPECT_LACKS(dwell({"tree"}), "cut short");
  EXPECT_CONTAINS(dwell({"export", "--format=json"}), R"("cut_short":true)");
  Write(10);
  EXPECT_LACKS(listing(), "cut short");
}

TEST_F(CallingLineViews, WhatRanOutsideProfiledFunctionsIsNoListing) {
  StackDump Dump = shop();
  Dump.row(format::NoFunction, 500)
      .sample(format::NoFunction, 500, "z/pack:0", StackEnd::Start);
  write("a.dwell", Dump.dump());
  EXPECT_LACKS(listing(), format::NoFunction);
}

TEST_F(CallingLineViews, CallersAndCalleesHaveTheirLines) {
  write("a.dwell", shop().dump());
  const std::string Callers = dwell({"callers", "burn"});
  EXPECT_EQ(lineWith(Callers, "app.c:20"), "300 ms 75.0 300 ms at app.c:20");
  EXPECT_EQ(lineWith(Callers, "25.0"), "100 ms 25.0 100 ms at app.c:2");
  EXPECT_EQ(lineWith(dwell({"callers", "main"}), "app.c:5"),
            "300 ms 30.0 300 ms at app.c:5");
  EXPECT_EQ(lineWith(dwell({"callers", "snprintf", "--inside"}), "app.c:6"),
            "150 ms 100.0 150 ms at app.c:6");
  EXPECT_LACKS(dwell({"callers", "burn", "--metric=calls"}), " at ");
}

TEST_F(CallingLineViews, AKeptFunctionIsCalledWhereItWasInlined) {
  StackDump Dump;
  Dump.row("main", 0)
      .row("main/kept", 30)
      .row("main/kept/burn", 30)
      .sample("main/kept", 30, "main:7>kept:11")
      .call("main/kept", 60, "")
      .call("main/kept/burn", 30, "main:7>kept:12");
  write("a.dwell", Dump.dump());
  const std::string Text = dwell({"callers", "kept"});
  EXPECT_CONTAINS(lineWith(Text, "at app.c:7"), "60.0 ms 100.0");
  EXPECT_CONTAINS(lineWith(Text, "at app.c:12"), "30.0 ms 50.0");
}

TEST_F(CallingLineViews, AProgramWithoutProbesHasThemToo) {
  StackDump Dump;
  Dump.row(format::NoFunction, 100)
      .sample(format::NoFunction, 60, "main:4 find:30 c/strcmp:0",
              StackEnd::Start)
      .sample(format::NoFunction, 40, "main:5 find:31", StackEnd::Start);
  write("a.dwell", Dump.dump());
  const std::string Text = listing();
  EXPECT_EQ(lineWith(Text, "<4>"), "60.0 ms 60.0 4 <4> [find]");
  EXPECT_EQ(lineWith(Text, "[strcmp]"), "60.0 ms 60.0 30 <30> [strcmp]");
  EXPECT_CONTAINS(Text, "40.0 ms self CPU  100 ms inclusive");
  EXPECT_CONTAINS(lineWith(dwell({"callers", "find"}), "at app.c:5"),
                  "40.0 ms 40.0");
  EXPECT_EQ(sourceLines().at(30), "0 60 60 own");
}

TEST_F(CallingLineViews, JsonHasEachLineOfEachHostOnce) {
  StackDump Dump = shop();
  Dump.row("main/tidy", 100).sample("main/tidy", 100, "tidy:30>lambda:30");
  write("a.dwell", Dump.dump());
  EXPECT_EQ(sourceLines(),
            (std::map<int64_t, std::string>{{2, "0 100 100 own"},
                                            {3, "0 300 300 own"},
                                            {4, "0 0 100 own"},
                                            {5, "0 0 300 own"},
                                            {6, "50 200 200 own"},
                                            {12, "400 400 400 own"},
                                            {20, "0 300 300 inlined"},
                                            {30, "100 100 100 own"}}));
  const std::string Text = dwell({"export", "--format=json"});
  EXPECT_CONTAINS(Text, R"("callers":[0,1],"cut_short":false)");
  EXPECT_CONTAINS(Text.substr(Text.find("call_sites")), "snprintf");
}

TEST_F(CallingLineViews, TimeWithoutACoreIsOnTheLinesThatRan) {
  StackDump Dump;
  Dump.row("main", 100, /*BlockedMs=*/7, /*NoCoreMs=*/200)
      .sample("main", 25, "main:2")
      .sample("main", 75, "main:3 z/pack:0");
  write("a.dwell", Dump.dump());
  EXPECT_EQ(lineWith(listing(), "<3>"), "225 ms 73.3 3 <3> [pack]");
  EXPECT_CONTAINS(dwell({"export", "--format=callgrind"}),
                  "main\n2 75000000\n3 225000000\n1 7000000\n");
  EXPECT_CONTAINS(dwell({"export", "--format=callgrind", "--inside"}),
                  "main\n2 75000000\n3 150000000\n1 7000000\n");
}

TEST_F(CallingLineViews, CallgrindKeepsTheCountOfCalls) {
  // The one call to `burn` cannot be shown on two lines.
  write("a.dwell", shop().dump());
  const std::string Text = dwell({"export", "--format=callgrind"});
  EXPECT_CONTAINS(Text, "\ncalls=1 1\n3 400000000\n");
  EXPECT_CONTAINS(Text, "main\n6 200000000\n1 0\n");
}

} // namespace
} // namespace dwell::test
