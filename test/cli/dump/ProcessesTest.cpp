// Dumps that share a stream, a rank or an ancestor.

#include "test/cli/Fixture.h"

namespace dwell::test {
namespace {

using Processes = CommandTest;

/// A process whose only function is \p Symbol.
std::string calling(const std::string &Symbol, int Calls,
                    const std::string &Fields) {
  return DumpText(Fields).function(Symbol).thread().row(-1, 0, Calls, Ms).str();
}

std::string forkedFrom(int Parent, int Pid) {
  return R"("forked":true,"run":"r","parent_pid":)" + std::to_string(Parent) +
         R"(,"pid":)" + std::to_string(Pid) + R"(,"started_ns":)" +
         std::to_string(Pid);
}

TEST_F(Processes, AStreamIsSplitByItsWriters) {
  write("both", calling("in_child", 1, R"("pid":82)") +
                    calling("in_parent", 1, R"("pid":81)"));
  const std::string Out = dwell({"report", "--by", "process", "both"});
  const size_t Child = Out.find("app (pid 82)");
  ASSERT_NE(Child, std::string::npos);
  EXPECT_CONTAINS(Out.substr(0, Child), "in_parent");
  EXPECT_LACKS(Out.substr(0, Child), "in_child");
}

TEST_F(Processes, OnlyTheLastDumpOfAProcessInAStreamCounts) {
  const std::string Rest =
      calling("g", 2, R"("pid":82)") + calling("f", 9, R"("state":"exit")");
  write("all", calling("f", 5, R"("state":"exec")") + Rest);
  write("rest", Rest);
  EXPECT_EQ(dwell({"export", "--format", "json", "all"}),
            dwell({"export", "--format", "json", "rest"}));
  write("execed", calling("f", 5, R"("state":"exec")") +
                      calling("f", 9, R"("started_ns":3)"));
  EXPECT_CONTAINS(dwell({"report", "execed"}), "14 calls");
}

TEST_F(Processes, AFaultInAStreamHasTheLineOfTheFile) {
  write("a", calling("f", 1, R"("pid":82)") + calling("f", -1, R"("pid":83)"));
  EXPECT_CONTAINS(refusal({"report", "a"}), "a: line 11: row 0 has a negative");
}

TEST_F(Processes, ThoseOfABatchScriptStayApartAndThoseOfARankDoNot) {
  for (const std::string Pid : {"5", "6"}) {
    write("batch/" + Pid + ".dwell",
          sampleDump(R"("rank":0,"batch":true,"pid":)" + Pid));
    write("job/" + Pid + ".dwell", sampleDump(R"("rank":0,"pid":)" + Pid));
  }
  const std::string Batch = dwell({"report", "--by", "process", "batch"});
  EXPECT_CONTAINS(Batch, "app (pid 5)");
  EXPECT_CONTAINS(Batch, "app (pid 6)");
  EXPECT_LACKS(Batch, "rank");
  EXPECT_CONTAINS(
      lineWith(dwell({"report", "--by", "process", "job"}), "rank 0"),
      "4,014 rank 0");
  EXPECT_CONTAINS(dwell({"export", "--format", "json", "batch"}),
                  R"("rank":0)");
}

TEST_F(Processes, MergeKeepsTheirMarks) {
  write("a", sampleDump(R"("rank":0,"batch":true,"forked":true)"));
  EXPECT_CONTAINS(dwell({"merge", "-o", "-", "a"}),
                  R"("rank":0,"batch":true,"forked":true)");
}

TEST_F(Processes, AChildsUnusedFunctionsComeFromItsAncestors) {
  write("d/first.dwell", sampleDump(R"("run":"r","pid":5,"started_ns":5)"));
  write("d/stranger.dwell", calling("strange", 1, R"("run":"s","pid":6)"));
  write("d/parent.dwell", calling("from_plugin", 1, forkedFrom(5, 6)));
  write("d/child.dwell", calling("lex", 1, forkedFrom(6, 7)));
  write("d/daemon.dwell", calling("lex", 1, forkedFrom(1, 8)));
  const std::string Out = dwell({"report", "--unused", "d/child.dwell"});
  for (const char *Part : {"idle", "parse", "from_plugin", " 1 call"})
    EXPECT_CONTAINS(Out, Part);
  for (const char *Part : {"lex", "strange", "warning"})
    EXPECT_LACKS(Out, Part);
  EXPECT_CONTAINS(dwell({"report", "--unused", "d/daemon.dwell"}), "idle");
}

TEST_F(Processes, AMissingAncestorIsReported) {
  write("child.dwell", calling("lex", 1, forkedFrom(6, 7)));
  EXPECT_CONTAINS(refusal({"report", "--unused"}),
                  "app (pid 7) is a forked child, and the first dump of its "
                  "run was not found");
  EXPECT_LACKS(dwell({"report"}), "warning");
  write("other", sampleDump());
  EXPECT_CONTAINS(dwell({"report", "--unused", "child.dwell", "other"}),
                  "warning: app (pid 7) is a forked child");
  write("far/first", sampleDump(R"("run":"r","pid":6)"));
  EXPECT_LACKS(dwell({"report", "--unused", "child.dwell", "far/first"}),
               "warning");
}

} // namespace
} // namespace dwell::test
