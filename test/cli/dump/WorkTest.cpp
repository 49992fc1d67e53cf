// Reads, adds up, narrows and rewrites the work of each line.

#include "cli/analysis/SystemHeaders.h"
#include "cli/commands/Combine.h"
#include "cli/commands/Load.h"
#include "cli/dump/DumpReader.h"
#include "cli/dump/PlaceWriter.h"
#include "test/cli/Fixture.h"
#include "test/cli/WorkDump.h"

namespace dwell::test {
namespace {

using llvm::cantFail;
using WorkByLine = CommandTest;
/// The work and calls of each context's function and user's line.
using Tally = std::map<std::string, std::pair<uint64_t, uint64_t>>;

Tally tallyOf(const Words &Dumps, Choices Chosen = {}) {
  Chosen.UsesWorkByLine = true;
  const LoadedProfile P = cantFail(loadProfile(Dumps, Chosen));
  Tally Sums;
  int64_t Whole = 0;
  for (const LineWork &Each : P.WorkByLine) {
    const Frame *At = userLineOf(P, Each);
    auto &Sum = Sums[P.Functions[P.Contexts[Each.Context].Function].Name + ":" +
                     std::to_string(At ? At->Line : 0)];
    Sum.first += Each.Work;
    Sum.second += Each.Calls;
    Whole += Each.Work;
  }
  EXPECT_EQ(Whole, P.Total[metric::Work]);
  return Sums;
}

Tally inLoad(uint64_t N) {
  return {{"scan:12", {500 * N, 0}},
          {"scan:13", {5500 * N, 0}},
          {"scan:31", {3000 * N, 40 * N}}};
}

Tally whole(uint64_t N) {
  Tally All = inLoad(N);
  All["scan:12"].first += 1000 * N;
  All.insert({{"main:0", {5 * N, 0}},
              {"main:3", {10 * N, 2 * N}},
              {"main:4", {2100 * N, 700 * N}},
              {"step:21", {1400 * N, 0}}});
  return All;
}

Choices choosing(std::vector<std::string> Choices::*Option,
                 const std::string &Value, Choices Chosen = {}) {
  Chosen.*Option = {Value};
  return Chosen;
}

TEST_F(WorkByLine, IsReadOnlyOnRequest) {
  write("a", workDump());
  EXPECT_EQ(tallyOf({"a"}), whole(1));
  const LoadedProfile P = cantFail(loadProfile(Words{"a"}, {}));
  EXPECT_TRUE(P.WorkByLine.empty());
  EXPECT_EQ(P.Total[metric::Work], 13515);
  EXPECT_EQ(P.Phases.at(0).Inclusive[metric::Work], 9000);
  EXPECT_EQ(P.Processes.at(0).WorkModel, "LLVM 19, weights 1");
}

TEST_F(WorkByLine, FollowsEveryChoice) {
  write("a", workDump());
  write("b", workDump(2, R"("pid":82)"));
  EXPECT_EQ(tallyOf({"a", "b"}), whole(3));
  EXPECT_EQ(tallyOf({"a", "b"}, choosing(&Choices::Processes, "82")), whole(2));
  EXPECT_EQ(tallyOf({"a", "b"}, choosing(&Choices::Threads, "app")), whole(3));
  EXPECT_EQ(tallyOf({"a", "b"}, choosing(&Choices::Phases, "load")), inLoad(3));
  EXPECT_EQ(tallyOf({"a"}, choosing(&Choices::Focus, "step")),
            (Tally{{"step:21", {1400, 0}}}));
  Tally Rest = whole(1);
  Rest.erase("step:21");
  EXPECT_EQ(tallyOf({"a"}, choosing(&Choices::Ignore, "step")), Rest);
  Rest["main:21"] = {1400, 0};
  EXPECT_EQ(tallyOf({"a"}, choosing(&Choices::Hide, "step")), Rest);
}

TEST_F(WorkByLine, ASpanHasTheDifference) {
  write("early", workDump(2));
  write("late", workDump(7));
  const Choices Since = choosing(&Choices::Since, "early");
  EXPECT_EQ(tallyOf({"late"}, Since), whole(5));
  EXPECT_EQ(tallyOf({"late"}, choosing(&Choices::Phases, "load", Since)),
            inLoad(5));

  std::string Span;
  llvm::raw_string_ostream OS(Span);
  cantFail(writeCombined(
      {cantFail(listDumps(Words{"late"})), cantFail(listDumps(Words{"early"}))},
      {}, OS));
  write("span", Span);
  EXPECT_EQ(tallyOf({"span"}), whole(5));
  EXPECT_EQ(tallyOf({"span"}, choosing(&Choices::Phases, "load")), inLoad(5));
}

TEST_F(WorkByLine, AMergeKeepsItWhateverTheOrder) {
  write("a", workDump());
  write("b", workDump(2, R"("pid":82)"));
  dwell({"merge", "-o", "ab", "a", "b"});
  dwell({"merge", "-o", "ba", "b", "a"});
  EXPECT_EQ(read("ab"), read("ba"));
  EXPECT_CONTAINS(read("ab"), R"("work_model":"LLVM 19, weights 1")");
  EXPECT_EQ(tallyOf({"ab"}), whole(3));
  EXPECT_EQ(tallyOf({"ab"}, choosing(&Choices::Phases, "load")), inLoad(3));
}

TEST_F(WorkByLine, ADumpWithoutWorkAddsNone) {
  write("a", workDump());
  write("sh", DumpText(R"("pid":80,"plain":true)")
                  .record("columns", R"("names":["cpu_ns"])"));
  EXPECT_EQ(tallyOf({"a", "sh"}), whole(1));
  EXPECT_EQ(tallyOf({"sh", "a"}), whole(1));
  EXPECT_LACKS(dwell({"report", "a", "sh"}), "warning");
  EXPECT_CONTAINS(refusal({"report", "--metric", "work", "sh"}),
                  "build the program with --dwell-count=work");
}

TEST_F(WorkByLine, ALineProbesRowCountsForItsFunction) {
  write("a", DumpText()
                 .record("columns", R"("names":["work"])")
                 .function("f")
                 .line("f", "/src/app.c", 2)
                 .record("frame", frameAt("f", "/src/app.c", 2, 1))
                 .thread()
                 .record("rows", R"("rows":[[-1,0,1,0,0,0,0,3],)"
                                 R"([0,1,9,0,0,0,0,40]])")
                 .record("work", R"("work": [[0,0,3,0], [1,0,40,1,"new"]])"));
  EXPECT_EQ(tallyOf({"a"}), (Tally{{"f:2", {43, 1}}}));
}

TEST_F(WorkByLine, NamesOfSamplesAreNumberedAfterItsFrames) {
  write("a", workDump()
                 .record("frame", frameAt("step", "/src/app.cpp", 21, 20))
                 .module("/srv/app")
                 .record("samples", R"("samples":[[3,0,64,0,1,90]])"));
  PlaceTable Named;
  const SourceFrame At{"step", "/src/app.cpp", 22, "", 0, {}};
  Named.name(Named.add(Named.add(Module{"/srv/app", "ab"}), 64), At);
  cantFail(storeNames("a", Named));
  const Recording Stored = cantFail(parseDump(read("a")));
  EXPECT_EQ(Stored.Places->framesOf(Stored.Places->places().at(0)).at(0)->Line,
            22U);
  EXPECT_EQ(tallyOf({"a"}), whole(1));
}

TEST_F(WorkByLine, ABadListIsRefused) {
  const auto ErrorOf = [](const std::string &Lists) {
    return llvm::toString(
        parseDump(workDump().record("work", "\"work\":" + Lists).str())
            .takeError());
  };
  EXPECT_CONTAINS(ErrorOf("[[4,0,1,0]]"), "names row 4");
  EXPECT_CONTAINS(ErrorOf("[[0,7,1,0]]"), "names frame 7");
  EXPECT_CONTAINS(ErrorOf("[[0,0,-1,0]]"), "negative");
  EXPECT_CONTAINS(ErrorOf("[[0,0,1]]"), "lists of 4 integers");
  EXPECT_CONTAINS(ErrorOf("[[0,0,9223372036854775800,0]]"), "overflow");
}

TEST_F(WorkByLine, LinesNeverHaveMoreThanTheirContext) {
  write("a", workDump().record("work", R"("work":[[3,6,99,0]])"));
  EXPECT_EQ(tallyOf({"a"}), whole(1));
}

} // namespace
} // namespace dwell::test
