// Growth that the gates of diff must find among idle threads and mixed runs.

#include "test/cli/Fixture.h"

namespace dwell::test {
namespace {

struct GatedRow {
  std::string Symbol;
  int64_t Calls;
  int64_t CpuMs;
  int64_t WaitMs = 0;
};

class Gates : public CommandTest {
protected:
  /// A run of 500 ms, each of whose functions is the root of a thread.
  std::string runOf(const std::string &Program,
                    const std::vector<GatedRow> &All,
                    const std::string &Fields = R"("birth":1)") {
    DumpText Dump(R"("wall_ns":500000000,"program":")" + Program +
                  R"(","pid":)" + std::to_string(++Pid) + "," + Fields);
    Dump.record("columns", R"("names":["cpu_ns"])");
    for (const GatedRow &W : All)
      Dump.function(W.Symbol);
    for (size_t I = 0; I != All.size(); ++I)
      Dump.thread("app", All[I].Symbol == Idle.Symbol ? R"("count":64)"
                                                      : R"("count":1)")
          .record("rows",
                  R"("rows":[[-1,)" + std::to_string(I) + "," +
                      std::to_string(All[I].Calls) + "," +
                      std::to_string((All[I].CpuMs + All[I].WaitMs) * Ms) +
                      ",0,0,0," + std::to_string(All[I].CpuMs * Ms) + "]]");
    return Dump.str();
  }

  void add(const std::string &Side, const std::string &Program,
           const std::vector<GatedRow> &All) {
    const std::string Dump = runOf(Program, All);
    write(Side + "/" + std::to_string(Pid) + ".dwell", Dump);
  }

  /// Returns what the gate prints, which is empty if it passes.
  std::string offenders(const std::string &Gate, const std::string &Old = "old",
                        const std::string &New = "new") const {
    const Outcome Result = attempt({"diff", Old, New, Gate, "10"});
    const size_t At = Result.Out.find("failed");
    EXPECT_EQ(Result.Status, At == std::string::npos ? 0 : 1) << Result.Err;
    return At == std::string::npos ? "" : Result.Out.substr(At);
  }

  const GatedRow Idle{"idle", 64, 0, 32000};

private:
  int Pid = 100;
};

TEST_F(Gates, IdleThreadsHideNoSlowerFunction) {
  add("old", "app", {Idle, {"handle", 1, 50}, {"main", 1, 0, 450}});
  add("new", "app", {Idle, {"handle", 1, 150}, {"main", 1, 0, 350}});
  EXPECT_CONTAINS(offenders("--fail-time"), "+200.0%  handle");
  EXPECT_CONTAINS(dwell({"diff", "old", "new", "--metric", "wall"}), "handle");
  EXPECT_EQ(offenders("--fail-time", "old", "old"), "");
}

TEST_F(Gates, IdleThreadsHideNoNewFunction) {
  add("old", "app", {Idle, {"handle", 1, 50}});
  add("new", "app",
      {Idle,
       {"handle", 1, 50},
       {"audit", 1, 15},
       {"sync", 1, 0, 90},
       {"nap", 1, 0, 9}});
  const std::string Out = offenders("--fail-time");
  EXPECT_CONTAINS(Out, "audit");
  EXPECT_CONTAINS(Out, "sync");
  EXPECT_LACKS(Out, "nap");
}

TEST_F(Gates, IdleThreadsHideNoGrowthThatIsSpreadThin) {
  std::vector<GatedRow> Before{Idle}, After{Idle};
  for (int I = 0; I != 200; ++I) {
    Before.push_back({"f" + std::to_string(I), 1, 1});
    After.push_back({"f" + std::to_string(I), 1, 2});
  }
  add("old", "app", Before);
  add("new", "app", After);
  EXPECT_EQ(lineWith(offenders("--fail-time"), "%"),
            "200 ms 400 ms +100.0% (all CPU time)");
}

TEST_F(Gates, RunsOfDifferentProgramsAreNotRepeats) {
  for (const int Size : {1, 30, 400}) {
    const std::string Name = "test" + std::to_string(Size);
    add("old", Name, {{"shared", 1000 * Size, 0}, {Name, 1, Size}});
    add("new", Name,
        {{"shared", 1200 * Size, 0}, {Name, 1, Size == 1 ? 3 : Size}});
  }
  EXPECT_CONTAINS(dwell({"diff", "old", "new"}), "sum of 3 programs");
  EXPECT_EQ(lineWith(offenders("--fail-calls"), "shared"),
            "431,000 517,200 +20.0% shared app.c:1");
  EXPECT_CONTAINS(offenders("--fail-time"), "+200.0%  test1 ");
}

TEST_F(Gates, AProgramMayRunMoreOftenOnOneSide) {
  for (const char *Side : {"old", "new", "new", "new"})
    add(Side, "a", {{"shared", 10, 10}});
  for (const char *Side : {"old", "old", "new"})
    add(Side, "b", {{"shared", 900, 90}});
  EXPECT_CONTAINS(dwell({"diff", "old", "new"}), "No function changed");
}

TEST_F(Gates, RunsOfOneProgramMayDoDifferentWork) {
  for (const std::string Part : {"lex", "parse", "emit"}) {
    add("old", "tests", {{Part, 1000, 1}});
    add("new", "tests", {{Part, Part == "lex" ? 1500 : 1000, 1}});
  }
  EXPECT_CONTAINS(offenders("--fail-calls"), "+50.0%  lex");
}

TEST_F(Gates, ScatterHidesNoManyfoldGrowth) {
  for (const int Run : {1, 3}) {
    add("old", "app", {{"grown", 1000, 10}, {"noisy", 100 * Run, 10}});
    add("new", "app",
        {{"grown", 1000000 * Run, 100 * Run}, {"noisy", 130 * Run, 10 * Run}});
  }
  for (const char *Gate : {"--fail-calls", "--fail-time"}) {
    EXPECT_CONTAINS(offenders(Gate), "grown");
    EXPECT_LACKS(offenders(Gate), "noisy");
  }
}

TEST_F(Gates, AFileHoldsAsManyRunsAsItsDumpsSay) {
  std::string Stream;
  for (int Run = 0; Run != 3; ++Run)
    Stream += runOf("app", {{"f", 100, 1}});
  write("stream", Stream);
  dwell({"merge", "-o", "merged", "stream"});
  add("new", "app", {{"f", 200, 1}});
  for (const char *Old : {"stream", "merged"})
    EXPECT_EQ(lineWith(offenders("--fail-calls", Old), "%"),
              "100 200 +100.0% f app.c:1");
  write("other", runOf("other", {{"f", 1, 1}}));
  dwell({"merge", "-o", "uneven", "stream", "other"});
  EXPECT_CONTAINS(dwell({"diff", "uneven", "new"}), "their means are unknown");
}

TEST_F(Gates, AnEarlierDumpOfAProcessIsNoRunUnlessAResetFollowedIt) {
  const std::string Same = R"("pid":7,"run":"r","started_ns":1,)";
  write("new/early.dwell", runOf("app", {{"f", 10, 1}},
                                 Same + R"("written_ns":101,"wall_ns":100)"));
  write("new/last.dwell", runOf("app", {{"f", 150, 1}},
                                Same + R"("written_ns":901,"wall_ns":900)"));
  add("old", "app", {{"f", 100, 1}});
  EXPECT_CONTAINS(offenders("--fail-calls"), "+50.0%  f");
  write("new/last.dwell", runOf("app", {{"f", 150, 1}},
                                Same + R"("written_ns":901,"wall_ns":795)"));
  EXPECT_CONTAINS(dwell({"diff", "old", "new"}), "mean of 2 runs");
}

} // namespace
} // namespace dwell::test
