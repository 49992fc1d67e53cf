// `dwell growth` on dumps with known counts.

#include "test/cli/Fixture.h"
#include "test/cli/WorkDump.h"

#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"

namespace dwell::test {
namespace {

/// main sets up, and calls compare for each pair through unique and 500 times
/// for each element through load. Only the largest run calls spill.
DumpText callsAt(int64_t N, const std::string &Fields = "") {
  return DumpText(Fields)
      .function("main", "/src/app.c", 50)
      .function("setup", "/src/app.c", 40)
      .function("load", "/src/app.c", 30)
      .function("unique", "/src/app.c", 20)
      .function("compare", "/src/app.c", 10)
      .function("spill", "/src/app.c", 5)
      .thread()
      .row(-1, 0, 1, Ms)
      .row(0, 1, 2'000'000, Ms)
      .row(0, 2, 1, Ms)
      .row(2, 4, 5000 * N, Ms)
      .row(0, 3, 1, Ms)
      .row(4, 4, N * N, Ms)
      .row(0, 5, N == 400 ? 9000 : 0, Ms);
}

/// main has much linear work on line 3, and a quadratic that was inlined from a
/// system header on line 4. fill is a smaller cubic with a fixed cost.
DumpText workAt(int64_t N, const std::string &Model = "A") {
  const std::string App = "/src/app.cpp";
  const int64_t Linear = 1'000'000 * N, Square = 10 * N * N;
  const int64_t Cube = 5'000'000 + N * N * N / 100;
  return DumpText(R"("work_model":")" + Model + "\"")
      .record("columns", R"("names":["work"])")
      .function("main", App, 1)
      .function("fill", App, 10)
      .record("frame", frameAt("main", App, 3, 1))
      .record("frame", frameAt("main", App, 4, 1))
      .record("frame", frameAt("find", "/usr/include/algo.h", 50, 48, 1))
      .record("frame", frameAt("fill", App, 12, 10))
      .thread()
      .record("rows",
              "\"rows\":" + listsOf({{-1, 0, 1, Ms, 0, 0, 0, Linear + Square},
                                     {0, 1, 1, Ms, 0, 0, 0, Cube}}))
      .record("work", "\"work\":" + listsOf({{0, 0, Linear, 0},
                                             {0, 2, Square, 0},
                                             {1, 3, Cube, 0}}));
}

class Growth : public CommandTest {
protected:
  void SetUp() override {
    CommandTest::SetUp();
    for (const int N : {100, 200, 400}) {
      write("c" + std::to_string(N), callsAt(N));
      write("w" + std::to_string(N), workAt(N));
    }
  }

  /// The sizes are out of order.
  static Words of(const std::string &Kind, const Words &Options = {}) {
    Words Line{"growth", "400=" + Kind + "400", "100=" + Kind + "100",
               "200=" + Kind + "200"};
    Line.insert(Line.end(), Options.begin(), Options.end());
    return Line;
  }

  llvm::json::Object json(const std::string &Kind, Words Options = {}) const {
    Options.insert(Options.end(), {"--format", "json"});
    llvm::json::Value Parsed =
        cantFail(llvm::json::parse(attempt(of(Kind, Options)).Out));
    return std::move(*Parsed.getAsObject());
  }

  /// The values of \p Fields, with spaces between them.
  static std::string fieldsOf(const llvm::json::Value &Entry,
                              const Words &Fields) {
    std::string Text;
    for (const std::string &Each : Fields) {
      const llvm::json::Value *Value = Entry.getAsObject()->get(Each);
      Text += (Text.empty() ? "" : " ") +
              (Value ? llvm::formatv("{0}", *Value).str() : "-");
    }
    return Text;
  }
};

TEST_F(Growth, FindsQuadraticCallsBesideMoreLinearOnesFromAnotherCaller) {
  const std::string Text = dwell(of("c"));
  EXPECT_CONTAINS(
      Text, "app  3 sizes from 100 to 400  calls from 2.51 M to 4.17 M\n");
  EXPECT_CONTAINS(Text,
                  "compare at app.c:10 grows as size^2.00\n"
                  "  main › unique › compare\n"
                  "  It has 3.8% of the calls at size 400, and would be half");
  EXPECT_CONTAINS(Text, "the whole function has 51.8%.");
  EXPECT_EQ(lineWith(Text, "160,000"),
            "2.00 3.8 10,000 40,000 160,000 compare app.c:10");
  EXPECT_EQ(lineWith(Text, "setup"),
            "0.00 48.0 2,000,000 2,000,000 2,000,000 setup app.c:40");
  EXPECT_EQ(lineWith(Text, "spill"), "? 0.2 0 0 9,000 spill app.c:5");
  EXPECT_CONTAINS(Text, "? marks 1 function (0.2% of the calls) whose rise");
  EXPECT_CONTAINS(Text, "--dwell-count=work");
}

TEST_F(Growth, FindsAQuadraticBesideMoreLinearCallsFromTheSameCaller) {
  write("c800", callsAt(800));
  const std::string Text =
      dwell(of("c", {"800=c800", "--hide", "load", "--hide", "unique"}));
  EXPECT_EQ(lineWith(Text, "640,000"),
            "2.00 9.6 10,000 40,000 160,000 640,000 compare app.c:10");
}

TEST_F(Growth, ForecastsWhereASuspectIsHalfOfTheRun) {
  // Without spill, n * n equals 5,000 n + 2,000,003 at 5,372.
  const llvm::json::Object Found = json("c", {"--ignore", "spill"});
  const auto Size =
      (*Found.getArray("functions"))[0].getAsObject()->getNumber("half_size");
  EXPECT_NEAR(Size ? *Size : 0, 5372, 35);
  EXPECT_CONTAINS(dwell(of("c", {"--focus", "unique"})),
                  "already half or more");
}

TEST_F(Growth, JudgesWorkByTheUsersLineAndPutsTheWorstFirst) {
  const llvm::json::Object Found = json("w");
  EXPECT_EQ(fieldsOf(llvm::json::Object(Found),
                     {"passed", "metric", "sizes", "warnings"}),
            R"(true "work" [100,200,400] [])");
  const llvm::json::Array &Functions = *Found.getArray("functions");
  ASSERT_EQ(Functions.size(), 2U);
  const Words Fields{"name",   "file",        "line", "exponent",
                     "values", "part_values", "path"};
  EXPECT_EQ(
      fieldsOf(Functions[0], Fields),
      R"("fill" "/src/app.cpp" 12 3 [5010000,5080000,5640000] - ["main","fill"])");
  EXPECT_EQ(fieldsOf(Functions[1], Fields),
            R"("main" "/src/app.cpp" 4 2 [100100000,200400000,401600000] )"
            R"([100000,400000,1600000] ["main"])");
  EXPECT_EQ(fieldsOf(Functions[1], {"half_size"}), "null");
}

TEST_F(Growth, ListsWhatHasNoExponentApart) {
  const llvm::json::Object Found = json("c");
  EXPECT_EQ(Found.getArray("functions")->size(), 5U);
  ASSERT_EQ(Found.getArray("unjudged")->size(), 1U);
  EXPECT_EQ(fieldsOf(Found.getArray("unjudged")->front(),
                     {"name", "values", "exponent"}),
            R"("spill" [0,0,9000] -)");
}

TEST_F(Growth, FailsAboveTheLimit) {
  const auto Gate = [&](const char *Limit) {
    return attempt(of("w", {"--fail-above", Limit}));
  };
  EXPECT_EQ(Gate("3").Status, 0);
  EXPECT_CONTAINS(Gate("3").Out, "--fail-above 3 passed.");
  EXPECT_EQ(Gate("2").Status, 1);
  EXPECT_CONTAINS(Gate("1.99").Out, "--fail-above 1.99 failed:\n"
                                    "  fill at app.cpp:12 grows as size^3.00\n"
                                    "  main at app.cpp:4 grows as size^2.00\n");
  EXPECT_EQ(fieldsOf(json("w", {"--fail-above", "2"}), {"passed"}), "false");
}

TEST_F(Growth, ALimitBelowOneFailsWhatIsLinear) {
  EXPECT_EQ(attempt(of("c", {"--focus", "load", "--fail-above", "1"})).Status,
            0);
  EXPECT_EQ(attempt(of("c", {"--focus", "load", "--fail-above", "0.5"})).Status,
            1);
  EXPECT_EQ(attempt(of("c", {"--focus", "load", "--fail-above", "0"})).Status,
            1);
  EXPECT_EQ(attempt(of("c", {"--focus", "setup", "--fail-above", "0"})).Status,
            0);
}

TEST_F(Growth, SaysWhyItFailedWhereverTheResultGoes) {
  const Outcome Done = attempt(
      of("c", {"--fail-above", "1.5", "--format", "html", "-o", "out"}));
  EXPECT_EQ(Done.Status, 1);
  EXPECT_EQ(Done.Out, "");
  EXPECT_CONTAINS(Done.Err, "compare at app.c:10");
  EXPECT_CONTAINS(read("out"), "<!doctype html>");
  EXPECT_CONTAINS(refusal(of("c", {"-o", "c100"})), "c100");
}

TEST_F(Growth, TakesTheChoices) {
  const std::string Text =
      dwell(of("c", {"--ignore", "unique", "--fail-above", "1.5"}));
  EXPECT_CONTAINS(Text, "At size 400, --ignore unique left out 160,001 calls");
  EXPECT_CONTAINS(Text, "Nothing was found to grow faster than n log n.");
  EXPECT_CONTAINS(dwell(of("w", {"--metric", "calls"})),
                  "does the size reach the program?");
  EXPECT_CONTAINS(dwell(of("c", {"--metric", "wall"})),
                  "times vary from run to run");
  EXPECT_CONTAINS(dwell(of("c", {"--top", "1"})), "5 more functions");
  EXPECT_CONTAINS(refusal(of("c", {"--focus", "uniqe"})),
                  "did you mean 'unique'?");
  EXPECT_CONTAINS(refusal(of("c", {"--metric", "work"})), "--dwell-count=work");
  EXPECT_CONTAINS(refusal(of("c", {"--metric", "allocs"})), "--heap");
}

TEST_F(Growth, WarnsOfRunsThatCannotBeCompared) {
  write("w200", workAt(200, "B"));
  EXPECT_CONTAINS(dwell(of("w")),
                  "warning: the runs were not all counted by the same");
  write("w200", callsAt(200).record("warning", R"("text":"out of room")"));
  const std::string Text = dwell(of("w"));
  EXPECT_CONTAINS(Text, "calls from");
  EXPECT_CONTAINS(Text, "warning: at size 200: out of room");
  EXPECT_CONTAINS(dwell({"growth", "10=c100", "11=c200", "12=c400"}),
                  "lie so close");
}

TEST_F(Growth, RefusesARunThatEndedWorseThanAnother) {
  write("c400", callsAt(400, R"("state":"signal","signal":11)"));
  EXPECT_CONTAINS(refusal(of("c")),
                  "the run at size 400 failed: app (pid 81) died of signal 11");
  for (const int N : {100, 200, 400})
    write("c" + std::to_string(N), callsAt(N, R"("state":"checkpoint")"));
  EXPECT_CONTAINS(dwell(of("c")), "warning: this is a checkpoint");
}

TEST_F(Growth, RefusesRunsWithNothingToJudge) {
  write("c400", DumpText());
  EXPECT_CONTAINS(refusal(of("c")), "the run at size 400 has no calls");
}

TEST_F(Growth, RefusesBadSizesAndLimits) {
  const std::pair<Words, const char *> Cases[] = {
      {{}, "three or more of SIZE=DUMP"},
      {{"1=c100", "2=c200"}, "at least three sizes"},
      {{"--sizes", "1,2", "app", "{}"}, "at least three sizes"},
      {{"1=c100", "2=c200", "2.0=c400"}, "the size 2.0 is given twice"},
      {{"1=c100", "2=c200", "big=c400"}, "not 'big'"},
      {{"1=c100", "2=c200", "c400"}, "'c400' is not SIZE=DUMP"},
      {{"1=c100", "2=c200", "3=none"}, "none"},
      {{"--sizes", "0,1,2", "app", "{}"}, "above 0"},
      {{"--sizes", "1,,2", "app", "{}"}, "not ''"},
      {{"--sizes", "1,nan,2", "app", "{}"}, "not 'nan'"},
      {{"--sizes", "1,2,inf", "app", "{}"}, "between 1e-9 and 1e18"},
      {{"--sizes", "1,2,4"}, "needs a program"},
      {{"--sizes", "1,2,4", "--", "app", "-n"}, "has no {}"},
      {{"--fail-above", "steep"},
       "takes an exponent such as 1.5, not 'steep'"}};
  for (auto [Line, Message] : Cases) {
    Line.insert(Line.begin(), "growth");
    EXPECT_CONTAINS(refusal(Line), Message);
  }
}

} // namespace
} // namespace dwell::test
