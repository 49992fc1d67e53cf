// --thread, --process and --phase, and processes in merged dumps and crowds.

#include "test/cli/Fixture.h"

namespace dwell::test {
namespace {

DumpText processWith(const std::string &Fields, int64_t Ns) {
  return DumpText(Fields)
      .function("main")
      .function("serve")
      .thread("app", R"("tid":500)")
      .row(-1, 0, 1, Ns)
      .phase(-1, "parse", 1, 5)
      .thread("worker-1", R"("tid":501)")
      .row(-1, 1, 2, 2 * Ns)
      .thread("worker-2", R"("count":3)")
      .row(-1, 1, 4, 4 * Ns);
}

/// The parameter is a folder of dumps, or their merge.
class Selecting : public CommandTest,
                  public ::testing::WithParamInterface<const char *> {
protected:
  void SetUp() override {
    CommandTest::SetUp();
    write("apart/a.dwell", processWith(R"("pid":70)", 1));
    write("apart/b.dwell",
          processWith(R"("pid":71,"title":"app: writer [idle]")", 10));
    write("apart/c.dwell",
          processWith(R"("pid":72,"program":"tool","started_ns":1)", 100));
    dwell({"merge", "-o", "merged", "apart"});
  }
};

INSTANTIATE_TEST_SUITE_P(From, Selecting, testing::Values("apart", "merged"));

TEST_P(Selecting, ThreadsGoByNameOrId) {
  EXPECT_EQ(folded({"--thread", "worker*", GetParam()}), "serve 666");
  EXPECT_EQ(folded({"--thread", "501", "--thread", "app", GetParam()}),
            "main 111,serve 222");
}

TEST_P(Selecting, ProcessesGoByProgramTitleOrPid) {
  EXPECT_EQ(folded({"--process", "app", GetParam()}), "main 11,serve 66");
  for (const char *Glob : {"*writer*", "app: writer [idle]", "71", "pid 71"})
    EXPECT_EQ(folded({"--process", Glob, GetParam()}), "main 10,serve 60");
}

TEST_P(Selecting, TheReportSaysWhatEachLeftOut) {
  const std::string Out =
      dwell({"report", "--thread", "app", "--process", "tool", GetParam()});
  EXPECT_CONTAINS(Out, "tool  100 ms wall  1 thread  1 call");
  EXPECT_CONTAINS(Out, "--process tool left out 77 ns (9.9%) and 14 calls.\n"
                       "--thread app left out 600 ns (77.2%) and 6 calls.\n");
}

TEST_P(Selecting, PartsHaveTitlesAndKeepTheChoices) {
  const std::string Out = dwell({"report", "--by", "process", "--process",
                                 "app", "--thread", "worker-1", GetParam()});
  EXPECT_CONTAINS(lineWith(Out, "app (pid 70)"), " 2 calls");
  EXPECT_CONTAINS(lineWith(Out, "app: writer [idle] (pid 71)"), " 2 calls");
  EXPECT_LACKS(Out, "pid 72");
  EXPECT_LACKS(Out, "main");
  EXPECT_CONTAINS(dwell({"report", "--by", "thread", GetParam()}),
                  "worker-1 (tid 501 of pid 72)");
  EXPECT_CONTAINS(dwell({"export", "--format", "json", GetParam()}),
                  R"("title":"app: writer [idle]")");
}

TEST_P(Selecting, AMissOffersNames) {
  EXPECT_EQ(refusal({"tree", "--thread", "wroker-1", GetParam()}),
            "dwell: no thread matches 'wroker-1'; did you mean 'worker-1'?\n");
  EXPECT_EQ(refusal({"tree", "--process", "nothing", GetParam()}),
            "dwell: no process matches 'nothing'; there are 'app', 'app: "
            "writer [idle]', 'tool'\n");
  EXPECT_CONTAINS(refusal({"tree", "--phase", "prase", GetParam()}),
                  "did you mean 'parse'?");
  EXPECT_CONTAINS(refusal({"tree", "--phase", "parse", GetParam()}),
                  "does not say what ran inside each phase");
}

using Labels = CommandTest;

TEST_F(Labels, RanksAreChosenAndComparedInAMergedDump) {
  write("0", processWith(R"("pid":70,"rank":0)", 1));
  write("1", processWith(R"("pid":71,"rank":1)", 10));
  dwell({"merge", "-o", "job", "0", "1"});
  for (const char *Glob : {"1", "rank 1"})
    EXPECT_EQ(folded({"--process", Glob, "job"}), "main 10,serve 60");
  EXPECT_CONTAINS(dwell({"report", "--by", "process", "job"}),
                  "The slowest is rank 1");
}

TEST_F(Labels, AMergeOfAnOlderReleaseCannotBeSplit) {
  write("old", sampleDump().record("process", R"("program":"app","pid":82)"));
  EXPECT_CONTAINS(dwell({"report", "--by", "process", "old"}),
                  "old (a merge of 2 processes; name their own dumps");
  EXPECT_CONTAINS(refusal({"report", "--process", "82", "old"}),
                  "old: its processes were added up when it was merged");
  EXPECT_CONTAINS(dwell({"report", "--process", "app", "old"}), "parse");
}

TEST_F(Labels, AThreadNeedsTheSectionThatItNames) {
  write("a", sampleDump().thread("stray", R"("section":4)"));
  EXPECT_CONTAINS(refusal({"report", "a"}), "a thread is in section 4");
}

TEST_F(Labels, ManyProcessesOfOneKindAreOneTable) {
  write("d/server.dwell", processWith(R"("pid":5)", 1));
  for (int Pid = 100; Pid != 117; ++Pid) {
    const std::string Id = std::to_string(Pid);
    std::string Fields = R"("pid":)";
    Fields.append(Id).append(R"(,"title":"db [client )").append(Id) += "]\"";
    write("d/" + Id + ".dwell", processWith(Fields, Pid));
  }
  const std::string Out = dwell({"report", "--by", "process", "d"});
  EXPECT_CONTAINS(lineWith(Out, "db [client *] (17 processes)"), "119 calls");
  EXPECT_CONTAINS(Out, "app (pid 5)");
  EXPECT_LACKS(Out, "(pid 100)");
  EXPECT_CONTAINS(Out, "Self time over 18 processes");
  EXPECT_CONTAINS(Out, "pid 116");
  EXPECT_CONTAINS(dwell({"report", "--by", "thread", "d"}),
                  "worker-2 (51 threads of 17 processes, db [client *])");
  EXPECT_CONTAINS(dwell({"report", "--process", "db [client *]", "d"}),
                  "over 17 processes");
  EXPECT_CONTAINS(dwell({"report", "--by", "process", "--process", "10?", "d"}),
                  "db [client 100] (pid 100)");
}

TEST_F(Labels, ATitleStaysText) {
  write("a", processWith(R"("title":"x\u001b[2Jy","state":"checkpoint")", 1));
  const std::string Shown = dwell({"report", "--by", "process", "a"}) +
                            refusal({"report", "--process", "other", "a"});
  EXPECT_CONTAINS(Shown, "x\\x1b[2Jy (pid 81)");
  EXPECT_LACKS(Shown, "\033");
}

TEST_F(Labels, ADiffComparesOnlyTheRunsThatWereChosen) {
  write("old/a.dwell", processWith(R"("pid":70)", 1));
  write("old/b.dwell", processWith(R"("pid":71,"program":"tool")", 1));
  write("new", processWith(R"("pid":72)", 1));
  EXPECT_CONTAINS(dwell({"diff", "old", "new", "--process", "app"}),
                  "No function changed");
  EXPECT_CONTAINS(refusal({"diff", "old", "new", "--process", "tool"}),
                  "new: --process and --thread leave nothing of it");
}

} // namespace
} // namespace dwell::test
