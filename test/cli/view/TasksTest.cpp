// What the views, exports and diff make of coroutines and other tasks.

#include "test/cli/Fixture.h"
#include "test/cli/TimedDump.h"

namespace dwell::test {
namespace {

constexpr char Dynamic[] = R"("local":false,"dynamic":true)";

/// The timed coroutine `request` holds the phase `get` and awaits `query`,
/// which is suspended at line 21. Each of its \p Calls runs for 30 ms on the
/// thread `busy`, waits 60 ms for the query and 10 ms to start, and ends on
/// `last`.
TimedDump requestDump(int64_t Calls = 4) {
  TimedDump Dump(Calls * 50 * Ms);
  Dump.functions({"main", "request", "query"})
      .function(format::SuspendedName, "/src/app.c", 21, Dynamic)
      .function(format::SuspendedName, "/src/app.c", 10, Dynamic);
  Dump.path(-1, "get").thread();
  Dump.rows({{-1, 0, 1, Calls * 40 * Ms}, {0, 1, Calls, 0}})
      .thread("busy", R"("tid":82)");
  Dump.rows({{-1, 0, 0, 0}, {0, 1, 0, 0, 0}, {1, 2, Calls, Calls * 30 * Ms, 0}})
      .thread("last", R"("tid":83)" + field("phase_wall_ns", Calls * Ms));
  Dump.rows({{-1, 0, 0, 0},
             {0, 1, 0, Calls * Ms, 0},
             {1, 2, 0, 0, 0},
             {2, 3, 0, 0, 0},
             {1, 4, 0, 0, 0}})
      .timed(1, {{100 * Ms, Calls}})
      .timedPhase(-1, "get", {{100 * Ms, Calls}});
  const Lists Parts{
      {2, 30 * Ms, 0, 0}, {3, 60 * Ms, 60 * Ms, 0}, {4, 10 * Ms, 10 * Ms, 0}};
  for (const std::string &What : {ofSite(1), ofPath(0)})
    Dump.slow(What, (Calls - 2) * 50 * Ms, 100 * Ms, Parts);
  return Dump;
}

constexpr char Story[] = "It ran for 30.0 ms and was suspended for 70.0 ms: "
                         "60.0 ms at app.c:21, 10.0 ms at app.c:10.";

class Tasks : public CommandTest {
protected:
  void SetUp() override {
    CommandTest::SetUp();
    write("a.dwell", requestDump());
  }
};

TEST_F(Tasks, ASlowCallSaysHowLongItWasSuspendedAndWhere) {
  for (const char *Name : {"request", "get"}) {
    const std::string Text = dwell({"slowest", "--match", Name});
    EXPECT_CONTAINS(Text, "30.0 ms CPU, 0 ns wait");
    EXPECT_CONTAINS(Text, "60.0 ms");
    EXPECT_CONTAINS(Text, "└ (suspended at app.c:21)");
    EXPECT_CONTAINS(Text, Story);
  }
}

TEST_F(Tasks, SuspensionsOutlastChoicesAndMerges) {
  EXPECT_CONTAINS(dwell({"slowest", "--phase", "get"}), Story);
  EXPECT_CONTAINS(dwell({"slowest", "--focus", "request"}), Story);
  EXPECT_CONTAINS(dwell({"slowest", "--hide", "query"}), Story);
  EXPECT_CONTAINS(dwell({"slowest", "--ignore", "query"}),
                  "suspended for 10.0 ms: 10.0 ms at app.c:10.");
  write("early", requestDump(2));
  EXPECT_CONTAINS(dwell({"slowest", "--since", "early", "a.dwell"}), Story);
  EXPECT_CONTAINS(
      dwell({"slowest", "--since", "early", "--phase", "get", "a.dwell"}),
      Story);
  dwell({"merge", "-o", "sum", "a.dwell"});
  EXPECT_CONTAINS(dwell({"slowest", "--phase", "get", "sum"}), Story);
}

TEST_F(Tasks, JsonHasSuspensionsApartFromFunctionsAndWaits) {
  const std::string Text = dwell({"export", "--format", "json"});
  EXPECT_CONTAINS(Text, R"("duration_ns":100000000,"cpu_ns":30000000,)"
                        R"("wait_ns":0,"suspended_ns":70000000,"unseen_ns":0)");
  EXPECT_CONTAINS(Text, R"({"context":1,"file":"/src/app.c","line":21,)"
                        R"("suspended_ns":60000000})");
  EXPECT_CONTAINS(Text, R"({"context":0,"file":"/src/app.c","line":10,)"
                        R"("suspended_ns":10000000})");
}

TEST_F(Tasks, AnAwaitIsNoFunction) {
  write("b", sampleDump());
  for (const Words &Line :
       std::vector<Words>{{"report", "--top", "0"},
                          {"report", "--unused"},
                          {"report", "--top", "0", "--by", "thread"},
                          {"report", "--top", "0", "--phase", "get"},
                          {"tree", "--threshold", "0"},
                          {"callers", "query"},
                          {"diff", "b", "a.dwell"},
                          {"diff", "b", "a.dwell", "--format", "json"},
                          {"export", "--format", "json"},
                          {"export", "--format", "csv"},
                          {"export", "--format", "callgrind"},
                          {"export", "--format", "speedscope"}})
    EXPECT_LACKS(dwell(Line), "(suspended") << Line.front() << Line.back();
}

TEST_F(Tasks, ViewsSayWhereTimeExceedsTheWallTime) {
  constexpr char Note[] = "Inclusive time sums over threads";
  EXPECT_CONTAINS(dwell({"tree"}), Note);
  EXPECT_LACKS(dwell({"tree", "--focus", "query"}), Note);
  EXPECT_LACKS(dwell({"tree", "--metric", "calls"}), Note);
  EXPECT_CONTAINS(dwell({"phases"}), "add up to more than the wall time");
}

TEST_F(Tasks, SuspendedPhasesDoNotSwallowTheTimeOutsideThem) {
  EXPECT_EQ(lineWith(dwell({"phases"}), "unattributed"),
            "160 ms 28.6 unattributed");
  EXPECT_EQ(lineWith(dwell({"phases", "--phase", "get"}), "unattributed"),
            "0 ns 0.0 unattributed");
}

TEST_F(Tasks, ATraceKeepsManyOverlappingRequestsWhole) {
  constexpr int64_t Requests = 100;
  Lists Events;
  for (int64_t I = 0; I != Requests; ++I)
    Events.push_back({static_cast<int64_t>(format::EventKind::TimedCall), 83,
                      I * Us, 500 * Us, 1});
  write("a.dwell", requestDump().timeline({}, Events));
  const std::string Text = dwell({"export", "--format", "trace"});
  EXPECT_EQ(llvm::StringRef(Text).count(R"("dur":500.000)"), size_t{Requests});
}

class SplitCoroutines : public CommandTest {
protected:
  void SetUp() override {
    CommandTest::SetUp();
    TimedDump Whole;
    Whole.functions({"main", "_Z5queryv"}).thread();
    write("new", Whole.rows({{-1, 0, 1, Ms}, {0, 1, 40, 90 * Ms}})
                     .timed(1, {{20 * Ms, 40}}));
  }

  /// An older release's dump of 40 calls, each of which was resumed twice.
  void writeOld(int64_t Starts, int64_t Ends) {
    TimedDump Dump;
    Dump.functions({"main", "_Z5queryv"})
        .local("_Z5queryv.resume", "/src/app.c")
        .local("_Z5queryv.destroy", "/src/app.c")
        .thread();
    Dump.rows({{-1, 0, 1, Ms},
               {0, 1, Starts, 5 * Ms},
               {0, 2, 80, 80 * Ms},
               {0, 3, Ends, 5 * Ms}});
    write("old", Dump.timed(1, {{Us, 40}}));
  }
};

TEST_F(SplitCoroutines, ADiffJoinsTheirParts) {
  for (const auto &[Starts, Ends] : {std::pair{40, 0}, std::pair{0, 40}}) {
    writeOld(Starts, Ends);
    for (const Words &Sides : {Words{"old", "new"}, Words{"new", "old"}}) {
      const std::string Text = dwell({"diff", Sides[0], Sides[1],
                                      "--fail-calls", "0", "--fail-time", "5"});
      EXPECT_CONTAINS(Text, "No function changed");
      EXPECT_LACKS(Text, "query");
    }
  }
  EXPECT_EQ(lineWith(dwell({"report", "old"}), "query (.resume)"),
            "80.0 ms 87.9 80.0 ms 80.0 ms 80 1.00 ms query (.resume) app.c:1");
}

TEST_F(SplitCoroutines, CallsThatWereInlinedFailNoGate) {
  writeOld(10, 0);
  EXPECT_CONTAINS(dwell({"diff", "old", "new", "--fail-calls", "0"}), "+30");
}

} // namespace
} // namespace dwell::test
