// Sampled lines and inside rows in views and exports.

#include "test/cli/Fixture.h"

namespace dwell::test {
namespace {

constexpr char Source[] = R"(static int mix(int x) {
  return x * x;
}
int work(int x) {
  x += 1;
  x = mix(x);
  return x;
}
int rare(void) { return 7; }
)";

constexpr char Program[] =
    R"("path":"/srv/app","build_id":"aa","program":true)";
constexpr char Library[] = R"("path":"/lib/libc.so.6","build_id":"bb")";

/// `work` has 1 s of CPU time: 10% on line 5, 60% in `mix`, which is inlined on
/// line 6, 25% in memset and 5% on no line. `rare` has 4 ms, and `bare` has
/// 200 ms and no line tables.
DumpText sampledDump(bool WorkHasProbes = false) {
  DumpText Dump(R"("sampled":true)");
  Dump.record("columns", R"("names":["cpu_ns"])")
      .function("work", "app.c", 4)
      .function("rare", "app.c", 9)
      .function("bare", "bare.c", 1);
  if (WorkHasProbes)
    Dump.line("work", "app.c", 5);
  return Dump.thread()
      .record("rows", R"("rows":[[-1,0,3,1000000000,0,0,0,1000000000],)"
                      R"([0,1,1,4000000,0,0,0,4000000],)"
                      R"([0,2,1,200000000,0,0,0,200000000]])")
      .record("module", Program)
      .record("module", Library)
      .record("samples",
              R"("samples":[[0,0,1,0,25,100000000],[0,0,2,0,150,600000000],)"
              R"([0,1,1,0,60,250000000],[0,0,3,0,12,50000000],)"
              R"([1,0,4,0,1,4000000],[2,0,5,0,50,200000000]])")
      .record("frame", R"("symbol":"work","file":"app.c","line":5)")
      .record("frame", R"("symbol":"work","file":"app.c","line":6)")
      .record("frame", R"("symbol":"mix","file":"app.c","line":2,"caller":1,)"
                       R"("function_line":1)")
      .record("frame", R"("symbol":"work","file":"app.c","line":0)")
      .record("frame", R"("symbol":"rare","file":"app.c","line":9)")
      .record("frame", R"("symbol":"bare")")
      .record("frame", R"("symbol":"memset","file":"/gone/memset.S","line":9)")
      .record("names", std::string(Program) +
                           R"(,"names":[[1,0],[2,2],[3,3],[4,4],[5,5]])")
      .record("names", std::string(Library) + R"(,"names":[[1,6]])");
}

class SampledViews : public CommandTest {
protected:
  void SetUp() override {
    CommandTest::SetUp();
    write("app.c", Source);
    write("a.dwell", sampledDump());
  }
};

TEST_F(SampledViews, AFunctionsLinesComeBeforeThoseInlinedIntoIt) {
  const std::string Text = dwell({"lines"});
  EXPECT_CONTAINS(Text,
                  "work  app.c  3 calls  1.00 s self CPU  1.20 s inclusive");
  EXPECT_EQ(lineWith(Text, "x += 1"), "100 ms 8.3 100 ms 5 x += 1;");
  EXPECT_EQ(lineWith(Text, "x = mix"), "600 ms 49.8 6 x = mix(x); [mix]");
  EXPECT_EQ(lineWith(Text, "x * x"), "600 ms 49.8 600 ms 2 return x * x;");
  EXPECT_LT(Text.find("x = mix"), Text.find("mix  inlined in work"));
  EXPECT_LT(Text.find("x * x"), Text.find("bare  bare.c"));
}

TEST_F(SampledViews, TimeThatIsOnNoLineIsAccountedFor) {
  const std::string Text = dwell({"lines"});
  EXPECT_CONTAINS(Text, "25% is in libraries (mostly memset), 5% belongs to no "
                        "one line.");
  EXPECT_CONTAINS(Text, "100% is in code without line tables");
  EXPECT_CONTAINS(Text, "-gline-tables-only");
  EXPECT_CONTAINS(Text, "The source of 1 library function is missing");
  EXPECT_LACKS(dwell({"lines", "--match", "work"}), "line tables");
}

TEST_F(SampledViews, ColdFunctionsAreCountedAndCanBeShown) {
  const std::string Text = dwell({"lines"});
  EXPECT_LACKS(Text, "return 7");
  EXPECT_CONTAINS(Text, "1 more function had samples");
  EXPECT_CONTAINS(lineWith(dwell({"lines", "--threshold", "0"}), "return 7"),
                  "~4.00 ms 100.0 ~4.00 ms 9");
  EXPECT_LACKS(dwell({"lines", "--top", "1"}), "bare");
}

TEST_F(SampledViews, MatchFindsInlinedAndLibraryFunctions) {
  const std::string Text = dwell({"lines", "--match", "mix"});
  EXPECT_CONTAINS(Text, "x * x");
  EXPECT_LACKS(Text, "x += 1");
  EXPECT_CONTAINS(dwell({"lines", "--match", "work"}), "x * x");
  EXPECT_CONTAINS(dwell({"lines", "--match", "memset"}), "250 ms  100.0");
  EXPECT_CONTAINS(refusal({"report", "--match", "mix"}), "--inside");
}

TEST_F(SampledViews, ProbesWinOverSamples) {
  write("a.dwell", sampledDump(/*WorkHasProbes=*/true));
  const std::string Text = dwell({"lines", "--match", "work"});
  EXPECT_EQ(lineWith(Text, "x += 1"), "0 5 x += 1;");
  EXPECT_LACKS(Text, "self CPU");
  EXPECT_CONTAINS(Text, "mix  inlined in work");
}

TEST_F(SampledViews, InsideRowsShowNoCalls) {
  EXPECT_EQ(lineWith(dwell({"report", "--inside"}), "memset"),
            "250 ms 20.8 250 ms 250 ms memset [libc.so.6]");
  EXPECT_EQ(lineWith(dwell({"tree", "--inside"}), "mix"),
            "600 ms 49.8 600 ms 600 ms ├ mix [inlined] app.c:1");
  EXPECT_EQ(lineWith(dwell({"callers", "mix", "--inside"}), "work"),
            "600 ms 100.0 600 ms 600 ms work app.c:4");
}

TEST_F(SampledViews, CsvGainsColumnsOnlyAtItsEnd) {
  const std::string Titles =
      "name,symbol,file,line,kind,calls,self_ns,inclusive_ns,external_ns,"
      "self_cpu_ns,inclusive_cpu_ns,self_wait_ns,inclusive_wait_ns";
  EXPECT_EQ(lineWith(dwell({"export", "--format", "csv"}), "name"), Titles);
  const std::string Inside = dwell({"export", "--format", "csv", "--inside"});
  EXPECT_EQ(lineWith(Inside, "name"), Titles + ",module");
  EXPECT_CONTAINS(lineWith(Inside, "memset"), R"(,0,0,"/lib/libc.so.6")");
}

TEST_F(SampledViews, CallgrindPutsSelfTimeOnSampledLines) {
  EXPECT_CONTAINS(dwell({"export", "--format", "callgrind"}),
                  "work\n5 100000000\n6 600000000\n4 300000000\n");
  const std::string Inside =
      dwell({"export", "--format", "callgrind", "--inside"});
  EXPECT_CONTAINS(Inside, "work\n5 100000000\n4 50000000\n");
  EXPECT_CONTAINS(Inside, "\n2 600000000\n1 0\n");
}

} // namespace
} // namespace dwell::test
