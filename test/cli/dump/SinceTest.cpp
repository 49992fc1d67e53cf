// Takes an earlier dump of a process from a later one.

#include "cli/commands/Combine.h"
#include "test/cli/Fixture.h"

namespace dwell::test {
namespace {

using Since = CommandTest;

/// A dump that was written \p Seconds after its process started.
DumpText after(int Seconds, const std::string &Fields = R"("resets":0)") {
  const std::string Ns = std::to_string(Seconds) + "000000000";
  return DumpText(R"("run":"r","state":"requested","started_ns":1,"wall_ns":)" +
                  Ns + R"(,"written_ns":)" + Ns + "," + Fields)
      .function("main")
      .function("warm")
      .function("serve");
}

std::string living(int Tid, int Seconds) {
  return R"("tid":)" + std::to_string(Tid) + R"(,"wall_ns":)" +
         std::to_string(Seconds) + "000000000";
}

DumpText early() {
  return after(1)
      .thread("app", living(81, 1))
      .row(-1, 0, 1, 100)
      .row(0, 1, 1000, 900 * Ms)
      .row(0, 2, 5, 500);
}

/// The clock's rate was refined, so the time of `warm` differs a little.
DumpText late(const std::string &Fields = R"("resets":0)") {
  return after(3, Fields)
      .thread("renamed", living(81, 3))
      .row(-1, 0, 1, 400)
      .row(0, 2, 12, 1200)
      .row(0, 1, 1000, 900 * Ms + 700);
}

std::string combined(const Words &Later, const Words &Earlier) {
  std::string Text;
  llvm::raw_string_ostream OS(Text);
  llvm::cantFail(writeCombined(
      {llvm::cantFail(listDumps(Later)), llvm::cantFail(listDumps(Earlier))},
      {{}, {}, "fresh"}, OS));
  return Text;
}

TEST_F(Since, LeavesWhatHappenedInBetween) {
  write("early", early());
  write("late", late());
  EXPECT_EQ(folded({"--since", "early", "late"}), "main 300,main;serve 700");
  EXPECT_EQ(folded({"--since", "early", "late", "--metric", "calls"}),
            "main;serve 7");
  const std::string Out = dwell({"report", "--since", "early", "late"});
  EXPECT_CONTAINS(Out, "app  2.00 s wall  1 thread  7 calls");
  EXPECT_CONTAINS(Out,
                  "--since early left out 900 ms (100.0%) and 1,006 calls.");
  EXPECT_LACKS(Out, "warm");
  EXPECT_CONTAINS(
      dwell({"report", "--by", "thread", "--since", "early", "late"}),
      "renamed (tid 81)  2.00 s wall");
}

TEST_F(Since, FindsThreadsThatHaveEndedMeanwhile) {
  write("early", after(1)
                     .thread("pool", living(82, 1))
                     .row(-1, 2, 5, 500)
                     .thread("unnamed", living(83, 1))
                     .row(-1, 1, 3, 300)
                     .thread("done", R"("count":4,"wall_ns":9)")
                     .row(-1, 0, 4, 400));
  write("late", after(3)
                    .thread("done", R"("count":4,"wall_ns":9)")
                    .row(-1, 0, 4, 400)
                    .thread("named", R"("count":1,"wall_ns":2000000000)")
                    .row(-1, 1, 4, 410)
                    .thread("pool", R"("count":2,"wall_ns":3000000000)")
                    .row(-1, 2, 11, 1100));
  EXPECT_EQ(folded({"--since", "early", "late"}), "serve 600,warm 110");
  const std::string Out =
      dwell({"report", "--by", "thread", "--since", "early", "late"});
  EXPECT_CONTAINS(Out, "pool (2 threads)  2.00 s wall");
  EXPECT_CONTAINS(Out, "named (1 thread)  1.00 s wall");
  EXPECT_LACKS(Out, "done");
}

TEST_F(Since, TakesPhasesSubjectsAndCountersToo) {
  write("early",
        early()
            .phase(-1, "load", 1, 7, R"("histogram":[[7,1]])")
            .phase(-1, "step", 2, 3,
                   R"("min_ns":1,"max_ns":2,"histogram":[[1,1],[2,1]])")
            .record("subject", R"("name":"s","calls":1,"inclusive_ns":2)")
            .record("counter", R"("name":"open","value":9)"));
  write(
      "late",
      late()
          .phase(-1, "load", 1, 7, R"("histogram":[[7,1]])")
          .phase(
              -1, "step", 4, 14,
              R"("min_ns":1,"max_ns":6,"histogram":[[1,1],[2,1],[5,1],[6,1]])")
          .record("subject", R"("name":"s","calls":3,"inclusive_ns":13)")
          .record("counter", R"("name":"open","value":4)"));
  EXPECT_CONTAINS(
      dwell({"export", "--format", "json", "--since", "early", "late"}),
      R"("phases":[{"path":["step"],"calls":2,"inclusive_ns":11,"min_ns":5,)"
      R"("median_ns":5,"p99_ns":6,"max_ns":6}],)"
      R"("subjects":[{"name":"s","calls":2,"inclusive_ns":11}],)"
      R"("counters":[{"name":"open","value":-5}])");
}

TEST_F(Since, TakesSamplesAndUnscaledCpuTime) {
  const auto Sampled = [](int Seconds, const std::string &Thread,
                          const std::string &Row, const std::string &Samples) {
    return after(Seconds)
        .record("columns", R"("names":["cpu_ns"])")
        .thread("app", living(81, Seconds) + Thread)
        .record("rows", R"("rows":[[-1,0,1,)" + Row + "]]")
        .module("/srv/app")
        .record("samples", R"("samples":)" + Samples);
  };
  write("early", Sampled(1, R"(,"cpu_share":512)", "1000,0,0,0,400",
                         "[[0,0,16,0,2,20],[0,0,32,0,1,10]]"));
  write("late",
        Sampled(3, "", "3000,0,0,0,2000", "[[0,0,16,0,2,20],[0,0,32,0,4,40]]"));
  EXPECT_EQ(folded({"--since", "early", "late", "--metric", "cpu"}),
            "main 1200");
  EXPECT_CONTAINS(combined({"late"}, {"early"}),
                  R"("samples":[[0,0,32,0,3,30,-1,-1,0]])");
}

TEST_F(Since, CountsFromAResetInBetween) {
  write("early", early());
  write("late", late(R"("resets":1)"));
  const std::string Out = dwell({"report", "--since", "early", "late"});
  EXPECT_CONTAINS(Out, "called dwell_reset after the earlier dump");
  EXPECT_CONTAINS(Out, "1,013 calls");
}

TEST_F(Since, RefusesWhatIsNoEarlierDump) {
  write("early", early());
  write("late", late());
  write("other", after(1, R"("pid":90)"));
  EXPECT_CONTAINS(refusal({"report", "--since", "late", "early"}),
                  "late: this dump of app (pid 81) is later than early");
  EXPECT_CONTAINS(refusal({"report", "--since", "other", "late"}),
                  "this is of app (pid 90), not of app (pid 81)");
  EXPECT_CONTAINS(refusal({"report", "--since", "none", "late"}), "none: ");
  EXPECT_CONTAINS(refusal({"export", "--format", "csv", "--since", "early",
                           "-o", "early", "late"}),
                  "one of the inputs");
}

TEST_F(Since, AProcessWithoutAnEarlierDumpCountsWhole) {
  write("early", early());
  write("late", late());
  write("born", late(R"("pid":82,"started_ns":2000000000)"));
  write("missed", late(R"("pid":83)"));
  const std::string Out = dwell({"report", "--since", "early", "late", "born"});
  EXPECT_CONTAINS(Out, "1,020 calls");
  EXPECT_LACKS(Out, "warning");
  EXPECT_CONTAINS(dwell({"report", "--since", "early", "late", "missed"}),
                  "app (pid 83) is older than the earlier dumps");
}

TEST_F(Since, ASpanIsOneDumpThatStandsApartFromItsSources) {
  write("early", early());
  write("app.dwell", late());
  write("child.dwell",
        late(R"("pid":82,"parent_pid":81,"started_ns":2000000000)"));
  write("both", combined({"app.dwell", "child.dwell"}, {"early"}));
  EXPECT_LACKS(read("both"), R"("run":"r")");
  EXPECT_EQ(folded({"--process", "81", "both"}), "main 300,main;serve 700");
  EXPECT_EQ(folded({"both"}),
            folded({"--since", "early", "app.dwell", "child.dwell"}));
  write("one.dwell", combined({"app.dwell"}, {"early"}));
  EXPECT_EQ(folded({}), "main 300,main;serve 700");
}

TEST_F(Since, SpansAddUpWithAWarningOnlyIfTheyOverlap) {
  write("first", early());
  write("second", late());
  write("third", after(4)
                     .thread("app", living(81, 4))
                     .row(-1, 0, 1, 400)
                     .row(0, 2, 13, 1300)
                     .row(0, 1, 1000, 900 * Ms));
  write("a", combined({"second"}, {"first"}));
  write("b", combined({"third"}, {"second"}));
  write("ab", combined({"third"}, {"first"}));
  EXPECT_EQ(folded({"a", "b"}), folded({"ab"}));
  EXPECT_LACKS(dwell({"report", "a", "b"}), "warning");
  EXPECT_CONTAINS(dwell({"report", "a", "ab"}), "counted twice");
}

} // namespace
} // namespace dwell::test
