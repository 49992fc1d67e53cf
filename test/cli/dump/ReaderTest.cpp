#include "cli/commands/Load.h"
#include "cli/dump/DumpReader.h"
#include "test/cli/Fixture.h"

#include <random>

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer names it.
extern "C" int LLVMFuzzerTestOneInput(const uint8_t *Data, size_t Size);

namespace dwell::test {
namespace {

std::string replaced(std::string Text, const std::string &From,
                     const std::string &To) {
  for (size_t At = 0; (At = Text.find(From, At)) != std::string::npos;
       At += To.size())
    Text.replace(At, From.size(), To);
  return Text;
}

class Reader : public CommandTest {
protected:
  std::string faultOf(const std::string &Text) {
    write("x.dwell", Text);
    return refusal({"report", "x.dwell"});
  }
  std::string faultOf(const DumpText &Dump) { return faultOf(Dump.str()); }

  std::string jsonOf(const std::string &Text) {
    write("x.dwell", Text);
    return dwell({"export", "--format", "json", "x.dwell"});
  }

  static DumpText oneSite() { return DumpText().function("f").thread(); }
};

TEST_F(Reader, NamesTheFileAndTheCause) {
  EXPECT_EQ(refusal({"report", "gone.dwell"}),
            "dwell: gone.dwell: No such file or directory\n");
  EXPECT_EQ(faultOf(""), "dwell: x.dwell: the file is empty\n");
  EXPECT_CONTAINS(faultOf("\177ELF\2\1\n"), "x.dwell: not a dwell dump");
  EXPECT_CONTAINS(faultOf("{\"format\":\"other\"}\n"), "not a dwell dump");
  EXPECT_CONTAINS(faultOf("{\"format\":\"dwell\",\"version\":2}\n"),
                  "too new: it has format version 2");
}

TEST_F(Reader, ADumpCutAnywhereIsCalledCut) {
  const std::string Whole = sampleDump().str();
  for (size_t Size = 1; Size + 1 < Whole.size(); ++Size)
    EXPECT_CONTAINS(faultOf(Whole.substr(0, Size)), "cut short") << Size;
}

TEST_F(Reader, NoticesALostLineAndASecondDump) {
  const std::string Whole = sampleDump().str();
  EXPECT_CONTAINS(faultOf(replaced(Whole, R"("records":9)", R"("records":10)")),
                  "should have 10 records before its end, but has 9");
  EXPECT_CONTAINS(faultOf(Whole + "Segmentation fault\n"),
                  "line 11: more follows");
}

TEST_F(Reader, AddsUpTheProcessesThatSharedAStream) {
  const std::string Whole = sampleDump().str();
  const std::string Other = replaced(Whole, R"("pid":)", R"("pid":1)");
  write("a.dwell", Whole);
  write("b.dwell", Other);
  EXPECT_EQ(jsonOf(Whole + Other),
            dwell({"export", "--format", "json", "a.dwell", "b.dwell"}));
}

TEST_F(Reader, RefusesCyclesAndBadIndexes) {
  EXPECT_CONTAINS(faultOf(oneSite().row(0, 0, 1, 1)),
                  "line 5: row 0 has parent 0");
  EXPECT_CONTAINS(faultOf(oneSite().row(1, 0, 1, 1).row(0, 0, 1, 1)),
                  "row 0 has parent 1");
  EXPECT_CONTAINS(faultOf(oneSite().row(-2, 0, 1, 1)), "has parent -2");
  EXPECT_CONTAINS(faultOf(oneSite().row(-1, 1, 1, 1)), "names site 1");
  EXPECT_CONTAINS(faultOf(oneSite().row(-1, 0, 1, 1).thread().row(0, 0, 1, 1)),
                  "row 0 has parent 0");
  EXPECT_CONTAINS(faultOf(oneSite().phase(0, "p", 1, 1)), "phase 0 has parent");
  EXPECT_CONTAINS(
      faultOf(oneSite().phase(-1, "p", 1, 1, R"("histogram":[[384,1]])")),
      "in bucket 384");
  EXPECT_CONTAINS(faultOf(DumpText().function("f").row(-1, 0, 1, 1)),
                  "before any thread");
}

TEST_F(Reader, RefusesWrongTypesAndNegativeFigures) {
  EXPECT_CONTAINS(faultOf(oneSite().row(-1, 0, -1, 1)), "negative");
  EXPECT_CONTAINS(faultOf(DumpText(R"("wall_ns":"9")")),
                  "\"wall_ns\" is not a 64-bit integer");
  EXPECT_CONTAINS(faultOf(DumpText().record("site", R"("kind":"function")")),
                  "\"symbol\" is missing");
  for (const char *Row : {"[-1,0,1]", "[-1,0,1,0.5,0,0,0]", "7"})
    EXPECT_CONTAINS(faultOf(oneSite().record("rows", std::string("\"rows\":[") +
                                                         Row + "]")),
                    "lists of 7 integers");
}

TEST_F(Reader, RefusesOverflowWithinAndBetweenDumps) {
  constexpr int64_t Half = INT64_MAX / 2 + 1;
  EXPECT_CONTAINS(faultOf(oneSite().row(-1, 0, 1, Half).row(0, 0, 1, Half)),
                  "overflow");
  for (const char *Huge : {"9223372036854775808", "99999999999999999999999"})
    EXPECT_CONTAINS(
        faultOf(oneSite().record("rows", std::string("\"rows\":[[-1,0,") +
                                             Huge + ",1,0,0,0]]")),
        "line 5: ");
  write("a.dwell", oneSite().row(-1, 0, Half, 1));
  write("b.dwell", oneSite().row(-1, 0, Half, 1));
  EXPECT_CONTAINS(refusal({"report", "a.dwell", "b.dwell"}),
                  "b.dwell: line 5: the figures overflow");
}

TEST_F(Reader, RefusesWhatIsPastItsLimits) {
  EXPECT_CONTAINS(
      faultOf(DumpText().record("new", "\"x\":" + std::string(100000, '['))),
      "nested more than 64 deep");
  EXPECT_CONTAINS(faultOf(DumpText().function(std::string(17 << 20, 'f'))),
                  "line 3 is longer than 16 MiB");
  EXPECT_CONTAINS(refusal({"report", "/dev/zero"}), "longer than 16 MiB");
  DumpText Deep = oneSite();
  for (int I = 0; I != 4097; ++I)
    Deep.phase(I - 1, "p", 1, 1);
  EXPECT_CONTAINS(faultOf(Deep), "more than 4,096 nested phases");
}

TEST_F(Reader, BracketsInNamesAreNotNesting) {
  const std::string Name = "\\\"" + std::string(100, '[');
  EXPECT_CONTAINS(
      jsonOf(DumpText().function(Name).thread().row(-1, 0, 1, 1).str()), Name);
}

TEST_F(Reader, TakesFilesAsEditorsSaveThem) {
  const std::string Clean = sampleDump().str();
  const std::string Expected = jsonOf(Clean);
  EXPECT_EQ(jsonOf(replaced(Clean, "\n", "\r\n")), Expected);
  EXPECT_CONTAINS(faultOf(replaced(Clean, "\n", "\r")), "bare CR");
  EXPECT_EQ(jsonOf("\xEF\xBB\xBF" + Clean), Expected);
  EXPECT_EQ(jsonOf("\n" + replaced(Clean, "\n", " \n\n\t")), Expected);
  EXPECT_EQ(jsonOf(replaced(Clean, ",", ", ")), Expected);
  EXPECT_EQ(jsonOf(Clean.substr(0, Clean.size() - 1)), Expected);
}

TEST_F(Reader, PassesOverWhatALaterVersionAdds) {
  const std::string Later =
      sampleDump(R"("weather":{"wind":[1]})").record("gpu", R"("x":1)").str();
  EXPECT_EQ(jsonOf(replaced(Later, ",0,0,0]", ",0,0,0,\"more\"]")),
            jsonOf(sampleDump().str()));
}

TEST_F(Reader, PassesOverColumnsThatItDoesNotKnow) {
  const auto Later = [](const std::string &Rows) {
    return DumpText()
        .function("f")
        .record("columns", R"("names":["watts","calls","mood"])")
        .thread()
        .record("rows", "\"rows\":[" + Rows + "]")
        .str();
  };
  const std::string Plain = oneSite().row(-1, 0, 2, 30).str();
  const std::string Expected = jsonOf(Plain);
  const std::string Merged = dwell({"merge", "-o", "-", "x.dwell"});
  EXPECT_LACKS(Merged, "columns");
  // The first row is read without the JSON parser, and the second with it.
  for (const char *Row :
       {"[-1,0,2,30,0,0,0,-5,6,7]", R"([-1,0,2,30,0,0,0,0.5,6,"glad"])"}) {
    EXPECT_EQ(jsonOf(Later(Row)), Expected);
    EXPECT_EQ(dwell({"merge", "-o", "-", "x.dwell"}), Merged);
  }
}

TEST_F(Reader, RefusesAMalformedOrMisplacedColumnsRecord) {
  const std::string Names = R"("names":["watts"])";
  EXPECT_CONTAINS(faultOf(oneSite().record("columns", Names)),
                  "line 5: a dump may have one \"columns\" record, before any");
  EXPECT_CONTAINS(
      faultOf(DumpText().record("columns", Names).record("columns", Names)),
      "line 4: a dump may have one \"columns\" record");
  EXPECT_CONTAINS(faultOf(DumpText().record("columns", R"("names":[7])")),
                  "\"names\" is not a list of strings");
  EXPECT_CONTAINS(faultOf(DumpText().record("columns", R"("x":1)")),
                  "\"names\" is missing");
}

TEST_F(Reader, EachDumpOfAStreamHasItsOwnColumns) {
  const auto Dump = [](const std::string &Pid) {
    return DumpText("\"pid\":" + Pid)
        .function("f")
        .record("columns", R"("names":["watts"])")
        .thread()
        .row(-1, 0, 2, 30)
        .str();
  };
  EXPECT_CONTAINS(jsonOf(Dump("1") + Dump("2")), R"("calls":4,"self_ns":60)");
}

TEST_F(Reader, NamesTheOneBadFileInAFolder) {
  write("runs/a.dwell", sampleDump());
  write("runs/b.dwell", sampleDump().str().substr(0, 300));
  write("runs/c.dwell", sampleDump());
  EXPECT_CONTAINS(refusal({"report", "runs"}), "runs/b.dwell: cut short");
}

TEST_F(Reader, ADeepTreeOverflowsNoStack) {
  DumpText Deep = DumpText().function("f").function("g").thread();
  for (int I = 0; I != 100000; ++I)
    Deep.row(I - 1, I % 2, 1, 1000);
  write("x.dwell", Deep);
  EXPECT_EQ(lineWith(dwell({"report"}), " f "),
            "50.0 ms 50.0 100 ms 50,000 2.00 µs f app.c:1");
  EXPECT_CONTAINS(dwell({"tree", "--threshold", "90"}), "+9920 ");
  EXPECT_CONTAINS(dwell({"callers", "g"}), "49,999");
  EXPECT_CONTAINS(dwell({"export", "--format", "json"}), R"("parent":99998)");
  dwell({"merge", "-o", "y.dwell", "x.dwell"});
  EXPECT_CONTAINS(dwell({"diff", "x.dwell", "y.dwell"}), "No function changed");
}

// The first release wrote this dump. It must never be regenerated, since it
// proves that old dumps still open.
TEST_F(Reader, OpensVersion1) {
  const Profile P = llvm::cantFail(
      loadProfile(std::string(DWELL_TEST_DUMPS "/version-1.dwell")));
  const Function &Step = functionNamed(P, "ns::step(int)");
  EXPECT_EQ(Step.calls(), 6u);
  EXPECT_EQ(Step.Self[metric::Wall], 2758u);
  EXPECT_EQ(Step.External[metric::Wall],
            functionNamed(P, "usleep").Inclusive[metric::Wall]);
  EXPECT_TRUE(functionNamed(P, "worker(void*)").IsLocal);
  EXPECT_TRUE(functionNamed(P, "script").IsDynamic);
  EXPECT_FALSE(functionNamed(P, "idle()").IsUsed);
  EXPECT_EQ(P.Lines.at(0).calls(), 6u);
  EXPECT_EQ(P.Phases.at(1).Name, "inner");
  EXPECT_EQ(P.Subjects.at(0).Name, "a.txt");
  EXPECT_EQ(P.Counters.at(0).Value, -12);
  EXPECT_EQ(P.Processes.at(0).Rank, 3u);
  EXPECT_EQ(P.Threads.size(), 2u);
  EXPECT_CONTAINS(P.Warnings.at(0), "stray");
}

// This one has every kind of record that the runtime and dwell run wrote before
// there were source records. It must not be regenerated either.
TEST_F(Reader, OpensEveryKindOfRecord) {
  const std::string Dump = DWELL_TEST_DUMPS "/all-records.dwell";
  dwell({"merge", "-o", "merged.dwell", Dump});
  for (const std::string &Each : {Dump, std::string("merged.dwell")}) {
    SCOPED_TRACE(Each);
    Choices Chosen;
    Chosen.UsesSamples = true;
    const Profile P = llvm::cantFail(loadProfile(Each, Chosen));
    const Function &Serve = functionNamed(P, "serve");
    EXPECT_EQ(Serve.calls(), 6u);
    EXPECT_EQ(Serve.Self[metric::Blocking], 8915377);
    EXPECT_EQ(functionNamed(P, "stock").Self[metric::LiveBytes], 24);
    EXPECT_EQ(P.Lines.size(), 3u);
    EXPECT_EQ(P.SampledNs, 19168196);
    EXPECT_FALSE(P.OverheadNs);
    EXPECT_EQ(P.SampledLines.at(0).File, "/src/shop.c");
    EXPECT_EQ(P.Phases.at(1).InclusiveNs, 16616432u);
    EXPECT_EQ(P.Subjects.at(0).Name, "monday");
    EXPECT_EQ(P.Counters.at(0).Value, 6);
    EXPECT_CONTAINS(P.Warnings.back(), "stray");
    EXPECT_CONTAINS(dwell({"slowest", "--match", "serve", Each}), "usleep");
    const std::string Trace = dwell({"export", "--format", "trace", Each});
    EXPECT_EQ(llvm::StringRef(Trace).count(R"("ph":"X")"), 28u);
  }
}

void checkMutationsOf(const std::string &Seed) {
  ASSERT_FALSE(Seed.empty());
  const std::string Alphabet = "0123456789-[]{},\"\\\n_Ze";
  // NOLINTNEXTLINE(bugprone-random-generator-seed): a failure must repeat.
  std::mt19937 Random(1);
  int Accepted = 0;
  for (int Round = 0; Round != 1500; ++Round) {
    std::string Text = Seed;
    for (unsigned Edits = 1 + Random() % 2; Edits != 0; --Edits)
      Text[Random() % Text.size()] = Alphabet[Random() % Alphabet.size()];
    LLVMFuzzerTestOneInput(reinterpret_cast<const uint8_t *>(Text.data()),
                           Text.size());
    Accepted += !llvm::errorToBool(parseDump(Text).takeError());
  }
  EXPECT_GT(Accepted, 100);
  EXPECT_LT(Accepted, 1400);
}

TEST_F(Reader, MutatedDumpsAreRefusedOrAddUp) {
  checkMutationsOf(read(DWELL_TEST_DUMPS "/version-1.dwell"));
}

TEST_F(Reader, MutatedHeapDumpsAreRefusedOrAddUp) {
  checkMutationsOf(read(DWELL_TEST_DUMPS "/heap.dwell"));
}

TEST_F(Reader, MutatedWorkDumpsAreRefusedOrAddUp) {
  checkMutationsOf(read(DWELL_TEST_DUMPS "/work.dwell"));
}

} // namespace
} // namespace dwell::test
