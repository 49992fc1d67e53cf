#include "test/cli/Fixture.h"

namespace dwell::test {
namespace {

struct DiffedRow {
  std::string Symbol;
  int64_t Calls;
  int64_t SelfMs;
  /// Makes the function local.
  const char *File = nullptr;
  int Line = 1;
};

class Diff : public CommandTest {
protected:
  void writeRun(const std::string &Path,
                const std::vector<DiffedRow> &Functions) {
    DumpText Dump(R"("pid":)" + std::to_string(++Pid));
    for (const DiffedRow &W : Functions)
      if (!W.File)
        Dump.function(W.Symbol, "", 0);
      else
        Dump.local(W.Symbol, W.File, W.Line);
    Dump.thread();
    for (size_t I = 0; I != Functions.size(); ++I)
      Dump.row(-1, I, Functions[I].Calls, Functions[I].SelfMs * Ms);
    write(Path, Dump);
  }

  int statusOf(const std::string &Gate, const std::string &Percent) const {
    return attempt({"diff", "old", "new", Gate, Percent}).Status;
  }

private:
  int Pid = 100;
};

TEST_F(Diff, TellsMoreCallsFromSlowerCalls) {
  writeRun("old", {{"busier", 10, 100},
                   {"dearer", 10, 100},
                   {"both", 10, 100},
                   {"rarer", 10, 100},
                   {"steady", 10, 100},
                   {"gone", 1, 7}});
  writeRun("new", {{"busier", 30, 300},
                   {"dearer", 10, 150},
                   {"both", 20, 50},
                   {"rarer", 5, 50},
                   {"steady", 10, 103},
                   {"fresh", 2, 9}});
  std::string Out = dwell({"diff", "old", "new"});
  Out.erase(0, Out.find("old self time"));
  EXPECT_EQ(lineWith(Out, "busier"),
            "100 ms 300 ms +200 ms 10 30 +20 called more often busier");
  EXPECT_EQ(lineWith(Out, "dearer"),
            "100 ms 150 ms +50.0 ms 10 10 +50.0% slower per call dearer");
  EXPECT_EQ(lineWith(Out, "both"),
            "100 ms 50.0 ms -50.0 ms 10 20 +10 -75.0% more calls, faster both");
  EXPECT_CONTAINS(lineWith(Out, "rarer"), "-5 called less often");
  EXPECT_EQ(lineWith(Out, "gone"), "7.00 ms -7.00 ms 1 -1 vanished gone");
  EXPECT_EQ(lineWith(Out, "fresh"), "9.00 ms +9.00 ms 2 +2 new fresh");
  EXPECT_LACKS(Out, "steady");
}

TEST_F(Diff, MatchesAcrossRebuildsAndCheckouts) {
  writeRun("old", {{"init", 1, 10, "/a/net/util.c", 5},
                   {"init", 2, 20, "/a/gfx/util.c", 5},
                   {"moved", 3, 30, "/a/x.c"},
                   {"lto.llvm.111", 4, 40},
                   {"_ZN3app1f17h0123456789abcdefE", 5, 50}});
  writeRun("new", {{"init", 2, 20, "/ci/job/7/gfx/util.c", 90},
                   {"init", 1, 10, "/ci/job/7/net/util.c", 40},
                   {"moved", 3, 30, "/ci/job/7/y.c"},
                   {"lto", 4, 40, "/ci/job/7/z.c"},
                   {"_ZN3app1f17hfedcba9876543210E", 5, 50}});
  EXPECT_CONTAINS(dwell({"diff", "old", "new", "--fail-calls", "0"}),
                  "No function changed");
}

TEST_F(Diff, TheCallGateIsExact) {
  writeRun("old", {{"f", 1000, 10}, {"g", 1000000000, 10}});
  writeRun("new", {{"f", 1100, 10}, {"g", 5, 10}});
  EXPECT_EQ(statusOf("--fail-calls", "10"), 0);
  const Outcome Failed = attempt({"diff", "old", "new", "--fail-calls", "9.9"});
  EXPECT_EQ(Failed.Status, 1);
  EXPECT_CONTAINS(Failed.Out, "--fail-calls 9.9 failed");
  EXPECT_EQ(lineWith(Failed.Out, "+10.0%"), "1,000 1,100 +10.0% f");
  writeRun("new", {{"f", 1000, 10}, {"g", 1000000001, 10}});
  EXPECT_EQ(statusOf("--fail-calls", "0"), 1);
}

TEST_F(Diff, ANewFunctionIsHeldAgainstTheOldTotal) {
  writeRun("old", {{"f", 1000, 100}});
  writeRun("new", {{"f", 1000, 100}, {"g", 60, 0}});
  EXPECT_EQ(statusOf("--fail-calls", "5"), 1);
  EXPECT_EQ(statusOf("--fail-calls", "7"), 0);
}

TEST_F(Diff, TheTimeGateIgnoresTrifles) {
  writeRun("old", {{"f", 1, 1000}, {"trifle", 1, 1}});
  writeRun("new", {{"f", 1, 1040}, {"trifle", 1, 5}});
  EXPECT_EQ(statusOf("--fail-time", "5"), 0);
  const Outcome Failed = attempt({"diff", "old", "new", "--fail-time", "3"});
  EXPECT_EQ(Failed.Status, 1);
  EXPECT_CONTAINS(Failed.Out, "+4.0%  f\n");
  EXPECT_CONTAINS(Failed.Out, "+4.4%  (all functions)\n");
}

TEST_F(Diff, AFewLooksProveNothing) {
  const auto Ticks = [](int64_t Count) {
    return DumpText().function("f").thread().row(-1, 0, 9, Count * Ms, 0,
                                                 Count * Ms, Count);
  };
  write("old", Ticks(3));
  write("new", Ticks(7));
  EXPECT_EQ(statusOf("--fail-time", "10"), 0);
  write("new", Ticks(30));
  EXPECT_EQ(statusOf("--fail-time", "10"), 1);
}

TEST_F(Diff, RunsThatShareAWarningShowItOnce) {
  write("old/1.dwell", sampleDump(R"("pid":1,"state":"checkpoint")"));
  write("old/2.dwell", sampleDump(R"("pid":22,"state":"checkpoint")"));
  write("new", sampleDump());
  const std::string Out = dwell({"diff", "old", "new"});
  EXPECT_CONTAINS(Out, "warning: old: this is a checkpoint");
  EXPECT_EQ(Out.find("warning"), Out.rfind("warning"));
}

TEST_F(Diff, FoldersMarkOnlyWhatExceedsTheNoise) {
  const int Noisy[] = {60, 140, 100, 90};
  for (int Run = 0; Run != 4; ++Run) {
    const std::string Name = std::to_string(Run) + ".dwell";
    writeRun("old/" + Name,
             {{"noisy", 5, Noisy[Run]}, {"steady", 5, 200 + Run}});
    if (Run != 3)
      writeRun("new/" + Name,
               {{"noisy", 5, Noisy[Run] + 30}, {"steady", 5, 216 + Run}});
  }
  const std::string Out = dwell({"diff", "old", "new", "--fail-calls", "0"});
  EXPECT_CONTAINS(Out, "mean of 4 runs");
  EXPECT_CONTAINS(lineWith(Out, "steady"),
                  "+15.5 ms 5 5 +7.7% slower per call");
  EXPECT_LACKS(Out, "noisy");
  EXPECT_EQ(statusOf("--fail-time", "10"), 0);
  EXPECT_EQ(statusOf("--fail-time", "5"), 1);
}

} // namespace
} // namespace dwell::test
