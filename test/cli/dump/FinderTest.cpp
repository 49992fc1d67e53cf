#include "cli/dump/DumpFinder.h"
#include "cli/dump/RunSorter.h"
#include "test/cli/Fixture.h"

#include <filesystem>

namespace dwell::test {
namespace {

class Finder : public CommandTest {
protected:
  /// A process that lived from \p Start to \p End.
  void process(const std::string &File, int Pid, int Parent,
               const std::string &Run, int Start, int End,
               const std::string &More = R"("birth":1)") {
    write(File,
          sampleDump(R"("pid":)" + std::to_string(Pid) + R"(,"parent_pid":)" +
                     std::to_string(Parent) + R"(,"run":")" + Run +
                     R"(","started_ns":)" + std::to_string(Start) +
                     R"(,"written_ns":)" + std::to_string(End) + "," + More));
  }

  static Words newest() { return llvm::cantFail(findDumps({})); }
};

TEST_F(Finder, SaysWhatToDoWithoutADump) {
  write("app.1.dwell.tmp", sampleDump());
  EXPECT_CONTAINS(refusal({"report"}), "no *.dwell file in this folder; run");
}

TEST_F(Finder, TakesTheNewestRunWithItsChildren) {
  process("earlier.dwell", 5, 1, "a", 10, 20);
  process("recycled-pid.dwell", 6, 7, "b", 30, 40);
  process("other-host.dwell", 11, 7, "e", 110, 120, R"("host":"far")");
  process("forked.dwell", 8, 7, "c", 110, 120);
  process("execed.dwell", 9, 8, "d", 115, 118);
  process("parent.dwell", 7, 1, "c", 100, 200);
  EXPECT_EQ(newest(), (Words{"execed.dwell", "forked.dwell", "parent.dwell"}));
}

TEST_F(Finder, TakesTheParentOfAChildThatOutlivesIt) {
  process("parent.dwell", 7, 1, "a", 100, 200);
  process("child.dwell", 8, 7, "b", 150, 300);
  EXPECT_EQ(newest(), (Words{"child.dwell", "parent.dwell"}));
}

TEST_F(Finder, TakesAllRanksOfTheLastJob) {
  process("old1.dwell", 2, 1, "a", 10, 20, R"("rank":1)");
  process("new0.dwell", 3, 1, "b", 100, 200, R"("rank":0)");
  process("new1.dwell", 4, 1, "c", 101, 200, R"("rank":1)");
  EXPECT_EQ(newest(), (Words{"new0.dwell", "new1.dwell"}));
}

TEST_F(Finder, CountsNothingTwice) {
  process("requested.dwell", 7, 1, "a", 100, 150);
  process("child.dwell", 8, 7, "a", 110, 120);
  process("final.dwell", 7, 1, "a", 100, 200);
  EXPECT_EQ(newest(), (Words{"child.dwell", "final.dwell"}));
  EXPECT_CONTAINS(dwell({"report", "."}), "work may be counted twice");

  dwell({"merge", "-o", "merged", "child.dwell", "final.dwell"});
  write("merged.dwell", read("merged"));
  EXPECT_EQ(newest(), Words{"merged.dwell"});
}

TEST_F(Finder, OrdersCopiesByWhatTheySay) {
  process("final.dwell", 7, 1, "b", 100, 200);
  process("requested.dwell", 7, 1, "b", 100, 150);
  process("earlier.dwell", 5, 1, "a", 10, 20);
  EXPECT_EQ(newest(), Words{"final.dwell"});
}

TEST_F(Finder, ACompressedOrIndentedDumpGetsItsCure) {
  write("a.gz", "\x1f\x8b\x08");
  EXPECT_CONTAINS(refusal({"report", "a.gz"}), "compressed; try: zcat");
  write("a.json", "{\n  \"format\": \"dwell\",\n");
  EXPECT_CONTAINS(refusal({"report", "a.json"}),
                  "indented, and a dump has one record a line; try: jq -c");
}

TEST_F(Finder, ABadDumpMattersOnlyIfItIsTheNewest) {
  write("bad.dwell", "");
  process("good.dwell", 7, 1, "a", 100, 200);
  EXPECT_EQ(newest(), Words{"good.dwell"});
  write("bad.dwell", "");
  EXPECT_CONTAINS(refusal({"report"}), "bad.dwell: the file is empty");
}

TEST_F(Finder, ACopyOfAnOldMergeIsNotTheNewest) {
  process("a", 2, 1, "a", 10, 20);
  process("b", 3, 2, "a", 11, 19);
  process("later.dwell", 4, 1, "b", 30, 40);
  write("merged.dwell", dwell({"merge", "-o", "-", "a", "b"}));
  EXPECT_EQ(newest(), Words{"later.dwell"});
}

TEST_F(Finder, SortsAFolderIntoRuns) {
  process("a1.dwell", 2, 1, "a", 10, 20);
  process("a2.dwell", 3, 2, "a", 11, 19);
  process("b1.dwell", 4, 1, "b", 30, 40);
  const std::vector<RunsOfProgram> Programs =
      sortIntoRuns(llvm::cantFail(listDumps(filesHere())));
  ASSERT_EQ(Programs.size(), 1U);
  std::vector<Words> Runs;
  for (const StoredRun &Run : Programs.front()) {
    Runs.emplace_back();
    for (const StoredDump &Each : Run.Dumps)
      Runs.back().push_back(Each.File);
  }
  EXPECT_EQ(Runs, (std::vector<Words>{{"b1.dwell"}, {"a1.dwell", "a2.dwell"}}));
}

TEST_F(Finder, FindsARunWhereverItsPatternLeads) {
  process("5%[x]/box/app.dwell", 2, 1, "mine", 10, 20);
  process("5%[x]/box/app.3.dwell", 3, 2, "mine", 11, 19);
  process("5%[x]/box/app.4.dwell", 4, 1, "theirs", 11, 19);
  const std::string Here = std::filesystem::current_path().string();
  EXPECT_EQ(
      findRun(filesOfPattern(Here + "/5%%[x]/%h/%e.dwell"), "mine"),
      (Words{Here + "/5%[x]/box/app.3.dwell", Here + "/5%[x]/box/app.dwell"}));
}

} // namespace
} // namespace dwell::test
