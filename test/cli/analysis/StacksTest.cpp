// What the stacks of samples add: nested inside rows, and the inclusive time of
// lines. The dumps here hold their samples' names.

#include "cli/commands/Load.h"
#include "test/cli/StackDump.h"

namespace dwell::test {
namespace {

using Times = std::map<std::string, int64_t>;

Profile divided(const StackDump &Dump, bool ShowsInside = false,
                Choices Chosen = {}) {
  Chosen.UsesSamples = true;
  Chosen.ShowsInside = ShowsInside;
  return profileOf(Dump.dump(), Chosen);
}

int64_t toMs(int64_t Ns) { return (Ns + Ms / 2) / Ms; }

/// The self CPU time of each context that has any.
Times rowsOf(const Profile &P) {
  Times All;
  std::vector<std::string> Paths;
  for (const Context &C : P.Contexts) {
    Paths.push_back((C.Parent == NoIndex ? "" : Paths[C.Parent]) + "/" +
                    P.Functions[C.Function].Name);
    if (const int64_t Own = toMs(C.Self[metric::Cpu]))
      All[Paths.back()] += Own;
  }
  return All;
}

std::string nameOf(const Profile &P, const SampledLine &Line) {
  return P.Functions[Line.Function].Name + ":" + std::to_string(Line.Line);
}

/// The inclusive amount of each line that has any.
Times linesOf(const Profile &P, Metric M = metric::Wall) {
  Times All;
  for (const SampledLine &Line : P.SampledLines)
    if (const int64_t Own = toMs(Line.Inclusive[M]))
      All[nameOf(P, Line)] += Own;
  return All;
}

Times callsOf(const Profile &P) {
  Times All;
  for (const SampledCall &Call : P.SampledCalls)
    All[nameOf(P, P.SampledLines[Call.Line]) + " " +
        P.Functions[Call.Callee].Name] += toMs(Call.Inclusive[metric::Wall]);
  return All;
}

TEST(Stacks, InsideRowsNestFromTheFunctionThatWasCalled) {
  StackDump Dump;
  Dump.row("main", 100)
      .sample("main", 30, "main:2 z/encode:7 z/crunch:9")
      .sample("main", 10, "main:3>pack:20 z/decode:8 z/crunch:9")
      .sample("main", 10, "main:4");
  EXPECT_EQ(rowsOf(divided(Dump, true)),
            (Times{{"/main", 20},
                   {"/main/encode/crunch", 60},
                   {"/main/pack/decode/crunch", 20}}));
  const Profile P = divided(Dump);
  EXPECT_EQ(linesOf(P), (Times{{"main:2", 60},
                               {"main:3", 20},
                               {"main:4", 20},
                               {"pack:20", 20},
                               {"encode:7", 60},
                               {"decode:8", 20},
                               {"crunch:9", 80}}));
  EXPECT_EQ(callsOf(P), (Times{{"main:2 encode", 60},
                               {"main:3 pack", 20},
                               {"pack:20 decode", 20},
                               {"encode:7 crunch", 60},
                               {"decode:8 crunch", 20}}));
  for (const InsideShare &Each : P.InsideShares)
    EXPECT_NE(P.Functions[Each.Inside].Name, "crunch");
}

TEST(Stacks, AFunctionsLinesShareItsTimeWithoutACore) {
  StackDump Dump;
  Dump.row("main", 100, /*BlockedMs=*/30, /*NoCoreMs=*/50)
      .sample("main", 80, "main:2 z/encode:7")
      .sample("main", 20, "main:3");
  for (const bool ShowsInside : {false, true})
    EXPECT_EQ(linesOf(divided(Dump, ShowsInside)),
              (Times{{"main:2", 120}, {"main:3", 30}, {"encode:7", 80}}));
}

TEST(Stacks, RecursionInALibraryIsFoldedAndCountsOnce) {
  StackDump Dump;
  Dump.row("main", 10)
      .sample("main", 10,
              "main:2 z/walk:5 z/walk:6 z/walk:5 z/walk:7 z/leaf:9");
  EXPECT_EQ(rowsOf(divided(Dump, true)), (Times{{"/main/walk/walk/leaf", 10}}));
  EXPECT_EQ(linesOf(divided(Dump)).at("walk:5"), 10);
}

TEST(Stacks, AStackThatWasCutShortIsShownAndCounted) {
  StackDump Dump;
  Dump.row("main", 40)
      .sample("main", 10, "z/odd:1 z/leaf:2", StackEnd::Cut)
      .sample("main", 10, "main:3", StackEnd::ProfiledThenCut)
      .sample("main", 20, "main:3");
  const Profile P = divided(Dump, true);
  EXPECT_EQ(rowsOf(P),
            (Times{{"/main", 30}, {"/main/[cut short]/odd/leaf", 10}}));
  EXPECT_EQ(P.CutShortNs, 20 * Ms);
}

TEST(Stacks, AProgramWithoutProbesShowsInsideRowsFromItsOwnFirstFunction) {
  StackDump Dump;
  Dump.row(format::NoFunction, 30)
      .sample(format::NoFunction, 20, "_start:0 c/start:0 main:4 c/strcmp:0",
              StackEnd::Start)
      .sample(format::NoFunction, 10, "c/clone:0 c/start:0 work:9",
              StackEnd::Start);
  const Profile P = profileOf(Dump.dump(), {});
  EXPECT_EQ(rowsOf(P), (Times{{"/(no profiled function)/main/strcmp", 20},
                              {"/(no profiled function)/work", 10}}));
  EXPECT_EQ(linesOf(P), (Times{{"main:4", 20}, {"work:9", 10}}));
}

TEST(Stacks, ThreadsWithoutSamplesDoNotLendTheirTimeToOthers) {
  for (const auto &[CpuMs, Divided] : {std::pair(420, 420), {1000, 440}}) {
    StackDump Dump;
    Dump.row(format::NoFunction, CpuMs)
        .sample(format::NoFunction, 400, "work:9", StackEnd::Start);
    EXPECT_EQ(rowsOf(divided(Dump)).at("/(no profiled function)/work"),
              Divided);
  }
}

TEST(Stacks, TheRuntimesFramesMakeNoRows) {
  StackDump Dump;
  Dump.row("main", 10).sample("main", 10, "main:2 dwellSyscall:5 c/syscall:0");
  EXPECT_EQ(rowsOf(divided(Dump, true)), (Times{{"/main/syscall", 10}}));
}

/// `main` calls `burn` from two lines, and sleeps on two more.
StackDump twoLinesEach() {
  StackDump Dump;
  Dump.row("main", 0)
      .row("main/burn", 100)
      .row("main/burn/mix", 100)
      .external("main/usleep", /*BlockedMs=*/300)
      .call("main/burn", 40, "main:2")
      .call("main/burn", 120, "main:3")
      .call("main/burn/mix", 80, "burn:12")
      .wait("main/usleep", 100, "main:4")
      .wait("main/usleep", 200, "main:5");
  return Dump;
}

TEST(CallingLines, AddUpToTheMeasuredTimeOfTheirCallee) {
  const Profile P = divided(twoLinesEach());
  EXPECT_EQ(callsOf(P), (Times{{"main:2 burn", 50},
                               {"main:3 burn", 150},
                               {"main:4 usleep", 100},
                               {"main:5 usleep", 200},
                               {"burn:12 mix", 100}}));
  EXPECT_EQ(linesOf(P, metric::Cpu),
            (Times{{"main:2", 50}, {"main:3", 150}, {"burn:12", 100}}));
  EXPECT_EQ(linesOf(P, metric::Wait),
            (Times{{"main:4", 100}, {"main:5", 200}}));
}

TEST(CallingLines, DoNotGetTheTimeOfStacksThatWereCutShort) {
  StackDump Dump;
  Dump.row("main", 0)
      .row("main/burn", 100)
      .call("main/burn", 30, "main:2")
      .call("main/burn", 70, "");
  EXPECT_EQ(linesOf(divided(Dump)), (Times{{"main:2", 30}}));
}

TEST(CallingLines, GetTheDelayAfterAWaitWithThatWait) {
  StackDump Dump;
  Dump.row("main", 0)
      .row("main/step", 10, /*BlockedMs=*/100, /*NoCoreMs=*/50)
      .call("main/step", 10, "main:2")
      .wait("main/step", 140, "main:3");
  EXPECT_EQ(linesOf(divided(Dump)), (Times{{"main:2", 20}, {"main:3", 140}}));
}

TEST(CallingLines, OfAnInlinedContextCountInItsHostToo) {
  StackDump Dump;
  Dump.row("main", 0)
      .row("main/kept", 10)
      .row("main/kept/burn", 30)
      .sample("main/kept", 10, "main:2>kept:11")
      .call("main/kept", 40, "")
      .call("main/kept/burn", 30, "main:2>kept:12");
  EXPECT_EQ(linesOf(divided(Dump)),
            (Times{{"main:2", 40}, {"kept:11", 10}, {"kept:12", 30}}));
}

TEST(CallingLines, CountTheCodeOfAnExternalOnce) {
  StackDump Dump;
  Dump.row("main", 0)
      .external("main/read", 0, /*CpuMs=*/20)
      .sample("main/read", 20, "main:2 c/read:0")
      .call("main/read", 20, "main:2")
      .sample("main/read", 20, "main:2 c/cancel:0")
      .call("main/read", 20, "main:2");
  EXPECT_EQ(linesOf(divided(Dump)), (Times{{"main:2", 20}}));
  EXPECT_EQ(rowsOf(divided(Dump, true)),
            (Times{{"/main/read", 10}, {"/main/read/cancel", 10}}));
}

TEST(CallingLines, CountOnceUnderRecursion) {
  StackDump Dump;
  Dump.row("main", 0)
      .row("main/walk", 20)
      .row("main/walk/walk", 80)
      .call("main/walk", 50, "main:2")
      .recursion("main/walk", 40, "walk:11")
      .recursion("main/walk", 35, "walk:12")
      .recursion("main/walk", 35, "walk:12>twice:20");
  const Profile P = divided(Dump);
  EXPECT_EQ(linesOf(P), (Times{{"main:2", 100},
                               {"walk:11", 80},
                               {"walk:12", 100},
                               {"twice:20", 70}}));
  for (const SampledLine &Line : P.SampledLines)
    EXPECT_EQ(Line.InclusiveIsRough, Line.Line == 12) << Line.Line;
}

class StoredStacks : public CommandTest {
protected:
  static StackDump running(int64_t PackMs, int64_t BurnMs) {
    StackDump Dump;
    Dump.row("main", PackMs + 10)
        .row("main/burn", BurnMs + 10)
        .sample("main", PackMs, "main:2 z/pack:7 z/crunch:9")
        .sample("main", 10, "main:3 z/unpack:8 z/crunch:9")
        .call("main/burn", BurnMs, "main:4")
        .call("main/burn", 10, "main:5");
    return Dump;
  }

  static LoadedProfile load(const std::string &File, Choices Chosen = {}) {
    Chosen.UsesSamples = true;
    return llvm::cantFail(loadProfile({File}, Chosen));
  }
};

TEST_F(StoredStacks, CallingLinesFollowTheChoices) {
  write("a.dwell", twoLinesEach().dump());
  Choices Ignoring, Hiding, Focusing;
  Ignoring.Ignore = {"mix", "usleep"};
  Hiding.Hide = {"burn", "usleep"};
  Focusing.Focus = {"burn"};
  EXPECT_EQ(linesOf(load("a.dwell", Ignoring)),
            (Times{{"main:2", 25}, {"main:3", 75}}));
  EXPECT_EQ(linesOf(load("a.dwell", Hiding), metric::Cpu),
            (Times{{"main:2", 50}, {"main:3", 150}}));
  EXPECT_EQ(callsOf(load("a.dwell", Hiding)), Times{});
  EXPECT_EQ(linesOf(load("a.dwell", Focusing)), (Times{{"burn:12", 100}}));
}

TEST_F(StoredStacks, AMergeKeepsThemWhateverTheOrder) {
  write("a.dwell", running(20, 30).dump());
  write("b.dwell", running(40, 50).dump(R"("pid":82)"));
  dwell({"merge", "-o", "ab", "a.dwell", "b.dwell"});
  dwell({"merge", "-o", "ba", "b.dwell", "a.dwell"});
  EXPECT_EQ(read("ab"), read("ba"));
  EXPECT_EQ(linesOf(load("ab")), (Times{{"main:2", 60},
                                        {"main:3", 20},
                                        {"main:4", 80},
                                        {"main:5", 20},
                                        {"pack:7", 60},
                                        {"unpack:8", 20},
                                        {"crunch:9", 80}}));
}

TEST_F(StoredStacks, ASpanHasOnlyItsOwn) {
  write("old.dwell", running(20, 30).dump(R"("written_ns":1)"));
  write("new.dwell", running(25, 37).dump(R"("written_ns":2)"));
  Choices Chosen;
  Chosen.Since = {"old.dwell"};
  EXPECT_EQ(
      linesOf(load("new.dwell", Chosen)),
      (Times{{"main:2", 5}, {"main:4", 7}, {"pack:7", 5}, {"crunch:9", 5}}));
}

TEST_F(StoredStacks, AMalformedRecordIsRefusedWithItsCause) {
  const std::vector<Words> Cases = {
      {"stacks", "[[4,0,1]]", "a stack names stack 4"},
      {"stacks", "[[-1,3,1]]", "a stack names module 3"},
      {"stacks", "[[-1,0,-1]]", "a stack has a negative figure"},
      {"samples", "[[0,0,1,0,1,1,-1,4,0]]", "a sample names stack 4"},
      {"samples", "[[0,0,1,0,1,1,-1,0,4]]", "unknown end 4"},
      {"samples", "[[0,0,1,3,1,1,1,0,0]]", "unknown kind 3"},
      {"call_samples", "[[0,0,1,0,1,1,1,0]]", "unknown kind 0"},
      {"call_samples", "[[0,0,1,3,1,1,-1,0]]", "has no callee"},
      {"call_samples", "[[0,0,1,3,1,1,1,3]]", "unknown role 3"},
      {"call_samples", "[[0,0,1,3,1,1,1,0,0]]", "names phase path 0"}};
  for (const Words &Case : Cases) {
    write("bad.dwell", running(1, 1).dump().record(
                           Case[0], '"' + Case[0] + "\":" + Case[1]));
    EXPECT_CONTAINS(refusal({"report", "bad.dwell"}), Case[2]);
  }
  std::string Deep = "[-1,0,1]";
  for (int Caller = 4; Caller < 4100; ++Caller)
    Deep += ",[" + std::to_string(Caller) + ",0,1]";
  write("deep.dwell",
        running(1, 1).dump().record("stacks", R"("stacks":[)" + Deep + "]"));
  EXPECT_CONTAINS(refusal({"report", "deep.dwell"}), "4,096 nested calls");
}

} // namespace
} // namespace dwell::test
