// The records of samples, from a kept dump whose binaries do not exist.

#include "cli/dump/DumpReader.h"
#include "cli/dump/PlaceWriter.h"
#include "test/cli/Fixture.h"

#include <regex>

namespace dwell::test {
namespace {

class Samples : public CommandTest {
protected:
  const std::string Whole = read(DWELL_TEST_DUMPS "/samples.dwell");

  /// The dump as the runtime writes it.
  std::string bare() const {
    return Whole.substr(0, Whole.find(R"({"record":"frame")")) +
           "{\"record\":\"end\",\"records\":11}\n";
  }
  std::string json(const std::string &Dump) const {
    return dwell({"export", "--format", "json", "--inside", Dump});
  }
};

TEST_F(Samples, StoredNamesNeedNoBinary) {
  write("a.dwell", Whole);
  const std::string Exported = json("a.dwell");
  EXPECT_CONTAINS(
      Exported,
      R"("cpu_ns":600000000,"frames":[{"name":"mix","file":"/src/mix.h","line":5},)"
      R"({"name":"work","file":"/src/app.c","line":23}])");
  EXPECT_CONTAINS(Exported, R"("module":"[kernel]","cause":"system call")");
  EXPECT_CONTAINS(Exported, R"("warnings":[])");
  const std::string Report = dwell({"report", "a.dwell"});
  EXPECT_CONTAINS(Report,
                  "work: 60% of its own CPU time is in mix [inlined] mix.h:3");
  EXPECT_CONTAINS(
      Report,
      "read: 100% of its own CPU time is in the kernel (100% system calls");
  EXPECT_CONTAINS(dwell({"report", "--inside", "a.dwell"}),
                  "[kernel] is 49% system calls, 51% page faults");
  EXPECT_CONTAINS(dwell({"report", "--inside", "--by", "thread", "a.dwell"}),
                  "memset");
}

TEST_F(Samples, AMissingBinaryGivesAWarningAndCoarserRows) {
  write("a.dwell", bare());
  const std::string Report = dwell({"report", "--inside", "a.dwell"});
  EXPECT_CONTAINS(lineWith(Report, "warning: /srv/app"), "--binaries");
  EXPECT_CONTAINS(Report, "[libc.so.6]");
  EXPECT_CONTAINS(json("a.dwell"),
                  R"("frames":[{"name":"","file":"","line":0}])");
  EXPECT_CONTAINS(refusal({"report", "--binaries", "nowhere", "a.dwell"}),
                  "--binaries needs a folder");
}

TEST_F(Samples, AViewSaysWhenMostAreMissing) {
  write("a.dwell", Whole);
  EXPECT_LACKS(dwell({"report", "--inside", "a.dwell"}), "Samples cover");
  write("a.dwell",
        std::regex_replace(Whole, std::regex("150,300000000"), "1,2000000"));
  EXPECT_CONTAINS(dwell({"report", "--inside", "a.dwell"}),
                  "Samples cover only 302 ms of the 1.10 s of CPU time");
}

TEST_F(Samples, NamesAreAddedToADumpAndNothingElseChanges) {
  write("a.dwell", bare());
  write("b.dwell", Whole);
  const Recording Named = llvm::cantFail(parseDump(Whole));
  for (int Times = 0; Times < 2; ++Times)
    ASSERT_FALSE(llvm::errorToBool(storeNames("a.dwell", *Named.Places)));
  EXPECT_EQ(read("a.dwell").find(bare().substr(0, bare().rfind('{'))), 0U);
  EXPECT_EQ(json("a.dwell"), json("b.dwell"));
}

TEST_F(Samples, AMergeAddsThemUpWhateverTheOrder) {
  write("a.dwell", Whole);
  write("b.dwell",
        std::regex_replace(bare(), std::regex("\"pid\":81"), "\"pid\":82"));
  dwell({"merge", "-o", "ab", "a.dwell", "b.dwell"});
  dwell({"merge", "-o", "ba", "b.dwell", "a.dwell"});
  EXPECT_EQ(read("ab"), read("ba"));
  EXPECT_CONTAINS(json("ab"),
                  R"("count":300,"cpu_ns":1200000000,"frames":[{"name":"mix")");
}

TEST_F(Samples, AnotherBuildOfOnePathTakesNoneOfItsNames) {
  write("both/a.dwell", Whole);
  write("both/b.dwell", std::regex_replace(bare(), std::regex("aa01"), "cc03"));
  EXPECT_CONTAINS(json("both"),
                  R"("count":150,"cpu_ns":600000000,"frames":[{"name":"mix")");
  EXPECT_CONTAINS(json("both"),
                  R"("count":150,"cpu_ns":600000000,"frames":[{"name":"",)");
}

TEST_F(Samples, AMalformedRecordIsRefusedWithItsCause) {
  const std::vector<Words> Cases = {
      {"[0,0,4096,0,1,", "[3,0,4096,0,1,", "a sample names row 3"},
      {"[0,0,4096,0,1,", "[0,2,4096,0,1,", "a sample names module 2"},
      {"[0,0,4096,0,1,", "[0,0,4096,7,1,", "unknown kind 7"},
      {"[0,0,4096,0,1,", "[0,0,4096,0,-1,", "negative figure"},
      {"[0,0,4096,0,1,", "[0,0,4096,0,9223372036854775806,", "overflow"},
      {"[0,0,4096,0,1,", "[0,0,", "lists of 6 integers"},
      {R"("caller":1)", R"("caller":2)", "a frame names frame 2"},
      {"[4112,2]", "[4112,3]", "an address names frame 3"},
      {R"("path":"/srv/app",)", "", "\"path\" is missing"}};
  for (const Words &Case : Cases) {
    std::string Text = Whole;
    write("bad.dwell",
          Text.replace(Text.find(Case[0]), Case[0].size(), Case[1]));
    EXPECT_CONTAINS(refusal({"report", "bad.dwell"}), Case[2]);
  }
}

} // namespace
} // namespace dwell::test
