// How a reader uses the runtime's account of time, with literal dumps.

#include "test/cli/Fixture.h"
#include "test/cli/TimedDump.h"

#include "cli/commands/Load.h"

namespace dwell::test {
namespace {

enum SiteNumber : uint8_t { Main, Parse, Solve, Worker, Lock, Outside };

/// Its times are in microseconds.
struct TimedRow {
  int Parent, Site, Calls, Self, Probe, Estimated, Looks, Cpu, NoCore = 0;
  int Phase = -1;
};

class Dump {
public:
  explicit Dump(int Pid, const std::string &Fields = R"("written_ns":9)")
      : Text(R"("wall_ns":1000000,"sampled":true,"pid":)" +
             std::to_string(Pid) + "," + Fields) {
    Text.record("columns", R"("names":["cpu_ns","no_core_ns","phase"])")
        .function("main")
        .function("parse")
        .function("solve")
        .function("worker")
        .external("pthread_mutex_lock")
        .site("function", format::NoFunction)
        .record("phase_path", R"("parent":-1,"name":"late")");
  }

  Dump &thread(const std::string &Name, const std::vector<TimedRow> &Rows,
               int64_t OverheadUs = 0) {
    int64_t Wall = OverheadUs * Us, Cpu = Wall;
    std::string List;
    for (const TimedRow &R : Rows) {
      Wall += R.Self * Us;
      Cpu += R.Cpu * Us;
      char Before = '[';
      List += List.empty() ? "" : ",";
      for (const int64_t Number : std::initializer_list<int64_t>{
               R.Parent, R.Site, R.Calls, R.Self * Us, R.Probe * Us,
               R.Estimated * Us, R.Looks, R.Cpu * Us, R.NoCore * Us, R.Phase})
        (List += std::exchange(Before, ',')) += std::to_string(Number);
      List += ']';
    }
    Text.thread(Name, R"("wall_ns":)" + std::to_string(Wall) + R"(,"cpu_ns":)" +
                          std::to_string(Cpu) + R"(,"overhead_ns":)" +
                          std::to_string(OverheadUs * Us))
        .record("rows", R"("rows":[)" + List + "]");
    return *this;
  }

  Dump &phase() {
    Text.phase(-1, "late", 1, Ms);
    return *this;
  }

  std::string str() const { return Text.str(); }

private:
  DumpText Text;
};

class Account : public CommandTest {
protected:
  static Profile load(const std::string &Path, const Choices &Chosen = {}) {
    return llvm::cantFail(loadProfile(Path, Chosen));
  }
  static int64_t cpuUs(const Profile &P, const std::string &Name) {
    return (functionNamed(P, Name).Self[metric::Cpu] + Us / 2) / Us;
  }

  /// Each child works for a millisecond. Ticking always begins in parse, and
  /// the samples of the first four find three quarters of the time in solve.
  void writeChildren(int Count, int PhaseOfSolve = -1) {
    for (int I = 0; I != Count; ++I) {
      const int InSolve = I < 3 ? 1000 : 0, InParse = 1000 - InSolve;
      Dump Child(100 + I);
      Child.thread("app", {{-1, Main, 0, 0, 0, 0, 0, 0},
                           {0, Parse, 50, InParse, 0, InParse, I == 3, InParse},
                           {0, Solve, 50, InSolve, 0, InSolve, I < 3, InSolve,
                            0, PhaseOfSolve}});
      if (PhaseOfSolve >= 0)
        Child.phase();
      write("run/" + std::to_string(I) + ".dwell", Child.str());
    }
  }
};

TEST_F(Account, RowsAndOverheadAddUpToTheKernelsFigure) {
  write("a.dwell", Dump(1)
                       .thread("app",
                               {{-1, Main, 1, 900, 100, 0, 0, 700},
                                {0, Parse, 9, 10, 25, 0, 0, 10},
                                {-1, Outside, 0, 40, 5, 0, 0, 40}},
                               /*OverheadUs=*/250)
                       .str());
  dwell({"merge", "-o", "merged", "a.dwell"});
  for (const char *File : {"a.dwell", "merged"}) {
    EXPECT_EQ(load(File).Total[metric::Cpu], 635 * Us);
    EXPECT_CONTAINS(dwell({"export", "--format", "json", File}),
                    R"("overhead_ns":365000)");
    EXPECT_CONTAINS(dwell({"export", "--format", "json", "--raw", File}),
                    R"("overhead_ns":250000)");
    EXPECT_CONTAINS(dwell({"report", File}), format::NoFunction);
  }
}

TEST_F(Account, ARunOutsideAllFunctionsSaysThatNoneWasCalled) {
  write("a.dwell",
        Dump(1).thread("app", {{-1, Outside, 0, 40, 0, 0, 0, 40}}).str());
  for (const char *View : {"report", "tree"})
    EXPECT_CONTAINS(dwell({View}), "No profiled function was called.");
}

TEST_F(Account, ASpanHasTheOverheadOfItsOwn) {
  write("old.dwell", Dump(1, R"("written_ns":1,"state":"checkpoint")")
                         .thread("app", {{-1, Main, 1, 300, 0, 0, 0, 300}}, 100)
                         .str());
  write("new.dwell",
        Dump(1).thread("app", {{-1, Main, 2, 900, 0, 0, 0, 900}}, 130).str());
  Choices Chosen;
  Chosen.Since = {"old.dwell"};
  const Profile P = load("new.dwell", Chosen);
  EXPECT_EQ(cpuUs(P, "main"), 600);
  EXPECT_EQ(P.OverheadNs, 30U * Us);
}

TEST_F(Account, ShortProcessesPoolTheirLooks) {
  writeChildren(16);
  dwell({"merge", "-o", "merged", "run"});
  for (const char *Path : {"run", "merged"}) {
    const Profile P = load(Path);
    EXPECT_EQ(cpuUs(P, "solve"), 12'000);
    EXPECT_EQ(cpuUs(P, "parse"), 4000);
    EXPECT_EQ(P.Total[metric::Wall], 16 * Ms);
  }
}

TEST_F(Account, OneOfThemHasItsPartOfThePooledDivision) {
  writeChildren(16);
  Choices Chosen;
  Chosen.Processes = {"110"};
  const Profile P = load("run", Chosen);
  EXPECT_EQ(cpuUs(P, "solve"), 750);
  EXPECT_TRUE(functionNamed(P, "solve").SelfIsRough);
  EXPECT_EQ(cpuUs(load("run/10.dwell"), "parse"), 1000);
}

TEST_F(Account, PooledTimeLiesInThePhaseOfItsCalls) {
  writeChildren(16, /*PhaseOfSolve=*/0);
  Choices Chosen;
  Chosen.Phases = {"late"};
  EXPECT_EQ(cpuUs(load("run", Chosen), "solve"), 12'000);
}

TEST_F(Account, APoolGivesNoTimeToWhatAProcessNeverCalled) {
  writeChildren(4);
  write("run/other.dwell",
        Dump(7).thread("app", {{-1, Worker, 9, 900, 0, 900, 0, 900}}).str());
  EXPECT_EQ(cpuUs(load("run"), "worker"), 900);
}

TEST_F(Account, ALongThreadsLooksAreNotPooled) {
  writeChildren(16);
  write("run/parent.dwell",
        Dump(7)
            .thread("app", {{-1, Main, 1, 0, 0, 0, 0, 0},
                            {0, Parse, 1, 400'000, 0, 400'000, 100, 400'000}})
            .str());
  EXPECT_EQ(cpuUs(load("run"), "solve"), 12'000);
}

TEST_F(Account, TheLargestWaitsLeaveOutTimeWithoutACore) {
  Dump Busy(1);
  for (const char *Name : {"one", "two", "three"})
    Busy.thread(Name, {{-1, Worker, 1, 700, 0, 0, 0, 100, 600},
                       {0, Lock, 4, 300, 0, 0, 0, 0, 100}});
  write("a.dwell", Busy.str());
  const std::string Report = dwell({"report"});
  const std::string Waits = Report.substr(Report.find("largest waits"));
  EXPECT_CONTAINS(lineWith(Waits, "pthread_mutex_lock"), "600 µs 100.0 12");
  EXPECT_LACKS(Waits, "worker");
  EXPECT_CONTAINS(lineWith(dwell({"report", "--metric", "no-core"}), "worker"),
                  "1.80 ms 85.7");
}

} // namespace
} // namespace dwell::test
