// CPU time and waiting in views, exports and diff, and which of them ranks.

#include "test/cli/Fixture.h"

#include "cli/analysis/Waits.h"

namespace dwell::test {
namespace {

struct WallAndCpu {
  int Parent, Site, Calls, WallMs, CpuMs;
};

enum SecondSite : uint8_t { MainSite, WorkSite, IdlerSite, PollSite };

/// A run of one second.
class SecondDump {
public:
  explicit SecondDump(const std::string &Fields = R"("sampled":true)")
      : Dump(R"("wall_ns":1000000000,)" + Fields) {
    Dump.record("columns", R"("names":["cpu_ns"])")
        .function("main", "/src/app.c", 30)
        .function("work", "/src/app.c", 20)
        .function("idler", "/src/app.c", 10)
        .external("poll");
  }

  SecondDump &threads(const std::string &Name, int Count,
                      const std::vector<WallAndCpu> &Rows, int64_t CoreMs = 0) {
    int64_t Wall = 0, Cpu = 0;
    std::string List;
    for (const WallAndCpu &R : Rows) {
      Wall += R.WallMs * Ms;
      Cpu += R.CpuMs * Ms;
      List += (List.empty() ? "[" : ",[") + std::to_string(R.Parent) + "," +
              std::to_string(R.Site) + "," + std::to_string(R.Calls) + "," +
              std::to_string(R.WallMs * Ms) + ",0,0,0," +
              std::to_string(R.CpuMs * Ms) + "]";
    }
    Dump.thread(Name, R"("count":)" + std::to_string(Count) + R"(,"wall_ns":)" +
                          std::to_string(Wall) + R"(,"cpu_ns":)" +
                          std::to_string(Cpu) + R"(,"waited_ns":)" +
                          std::to_string(CoreMs * Ms))
        .record("rows", R"("rows":[)" + List + "]");
    return *this;
  }

  /// One thread that works for \p CpuMs and sleeps for the rest of the run.
  SecondDump &sleeper(int CpuMs = 300) {
    return threads("app", 1,
                   {{-1, MainSite, 1, 0, 0},
                    {0, WorkSite, 10, CpuMs, CpuMs},
                    {0, PollSite, 5, 1000 - CpuMs, 0}});
  }

  SecondDump &idlers(int Count, const std::string &Name = "pool") {
    return threads(
        Name, Count,
        {{-1, IdlerSite, Count, 0, 0}, {0, PollSite, 7, Count * 1000, 0}});
  }

  std::string str() const { return Dump.str(); }

private:
  DumpText Dump;
};

class CpuTime : public CommandTest {
protected:
  std::string reportOn(const SecondDump &Dump) {
    write("a.dwell", Dump.str());
    return dwell({"report"});
  }
};

TEST_F(CpuTime, ASingleSleeperStaysOnWallTimeWithBothPartsBeside) {
  const std::string Report = reportOn(SecondDump().sleeper());
  EXPECT_CONTAINS(Report, "1.00 s wall  300 ms CPU");
  EXPECT_EQ(lineWith(Report, "self"),
            "self % cpu wait inclusive external calls per call function");
  EXPECT_EQ(lineWith(Report, "poll"),
            "700 ms 70.0 700 ms 700 ms 5 140 ms poll [external]");
  EXPECT_LACKS(Report, "largest waits");
  EXPECT_EQ(lineWith(dwell({"tree"}), "main"),
            "1.00 s 100.0 300 ms 700 ms ~0 ns 1 main app.c:30");
}

TEST_F(CpuTime, BothPartsFitEightyColumns) {
  Columns = 80;
  EXPECT_CONTAINS(lineWith(reportOn(SecondDump().sleeper()), "self"),
                  "cpu wait inclusive");
}

TEST_F(CpuTime, IdleThreadsMakeViewsRankByItAndListTheWaits) {
  const std::string Report = reportOn(SecondDump().sleeper().idlers(3));
  EXPECT_LT(Report.find("work"), Report.find("poll"));
  for (const Words &Line :
       std::vector<Words>{{"report"}, {"report", "--by", "thread"}, {"tree"}}) {
    const std::string Text = dwell(Line);
    EXPECT_CONTAINS(Text, "Several threads mostly waited");
    EXPECT_CONTAINS(Text, "self cpu");
    EXPECT_EQ(lineWith(Text.substr(Text.find("largest waits")), "poll"),
              "700 ms 100.0 12 poll [external]");
    EXPECT_CONTAINS(Text, "Workers that only idled are left out: 3.00 s.");
  }
  const std::string Top = dwell({"top"});
  EXPECT_CONTAINS(lineWith(Top, "work"), "100.0 100.0");
  EXPECT_CONTAINS(Top, "Threads waiting: 3.7 in poll");
}

TEST(WaitsForWork, OnlyTheLibrariesOwnNamesDo) {
  const auto Waits = [](const char *Symbol) {
    Function F;
    F.Kind = FunctionKind::External;
    F.Symbol = Symbol;
    return waitsForWork(F);
  };
  for (const char *Symbol :
       {"select", "epoll_wait", "usleep", "pthread_cond_timedwait", "accept4",
        "mq_receive", "__poll_chk",
        "_ZNSt18condition_variable4waitERSt11unique_lockISt5mutexE",
        "_ZNSt3__118condition_variable4waitERNS_11unique_lockINS_5mutexEEE",
        "_ZNSt28__atomic_futex_unsigned_base19_M_futex_wait_untilEPjj"})
    EXPECT_TRUE(Waits(Symbol)) << Symbol;
  for (const char *Symbol :
       {"select_rows", "accept_order", "receive_payment", "poll_sensor",
        "_ZN2db6selectEv", "_ZN3app18condition_variable4waitEv",
        "_Z5flushRSt18condition_variable",
        "_ZNSt6vectorISt18condition_variableE5clearEv"})
    EXPECT_FALSE(Waits(Symbol)) << Symbol;
}

TEST_F(CpuTime, ExportsAndAChosenMetricDoNotFollowIdleThreads) {
  write("a.dwell", SecondDump().sleeper().idlers(3).str());
  EXPECT_CONTAINS(dwell({"export", "--format", "folded"}), "poll 3000000000");
  EXPECT_EQ(dwell({"export", "--format", "folded", "--metric", "cpu"}),
            "main;work 300000000\n");
  const std::string Report = dwell({"report", "--metric", "wall"});
  EXPECT_LT(Report.find("poll"), Report.find("work"));
  EXPECT_LACKS(Report, "Several threads");
  EXPECT_CONTAINS(lineWith(dwell({"report", "--metric", "wait"}), "poll"),
                  "3.70 s 100.0");
  EXPECT_LACKS(dwell({"phases"}), "Several threads");
}

TEST_F(CpuTime, IdleThreadsAreFoundAmongBusyOnesOfTheSameName) {
  EXPECT_CONTAINS(
      reportOn(SecondDump()
                   .threads("app", 4, {{-1, WorkSite, 4, 4000, 4000}})
                   .idlers(2, "app")),
      "Several threads");
}

TEST_F(CpuTime, OneThreadThatWaitsForAnotherIsNotSeveral) {
  EXPECT_LACKS(reportOn(SecondDump()
                            .threads("app", 1, {{-1, WorkSite, 1, 1000, 950}})
                            .idlers(1, "app")),
               "Several threads");
}

TEST_F(CpuTime, ThreadsThatHardlyLivedAreNotSeveral) {
  EXPECT_LACKS(reportOn(SecondDump().sleeper().threads(
                   "x", 2, {{-1, IdlerSite, 2, 4, 0}})),
               "Several threads");
}

TEST_F(CpuTime, AnOldDumpIsRefusedWithTheCause) {
  write("old.dwell", sampleDump());
  for (Words Line : std::vector<Words>{{"report"},
                                       {"tree"},
                                       {"callers", "lex"},
                                       {"lines"},
                                       {"top"},
                                       {"html", "-o", "-"},
                                       {"export", "--format", "csv"},
                                       {"diff", "old.dwell"}}) {
    Line.insert(Line.end(), {"--metric", "wait", "old.dwell"});
    EXPECT_CONTAINS(refusal(Line),
                    "old.dwell has no figures for --metric "
                    "wait, since it comes from an older release");
  }
  EXPECT_CONTAINS(refusal({"report", "--metric", "cpus"}),
                  "one of wall, calls, cpu, wait");
}

TEST_F(CpuTime, AShortRunIsMarkedRoughExceptForItsLongWaits) {
  const std::string Report = reportOn(SecondDump().sleeper(3));
  EXPECT_CONTAINS(Report, "3.00 ms of CPU time is too short for samples");
  EXPECT_CONTAINS(lineWith(Report, "work"), "3.00 ms 0.3 ~3.00 ms 3.00 ms");
  EXPECT_LACKS(lineWith(Report, "poll"), "~");
  EXPECT_LACKS(reportOn(SecondDump().sleeper()), "too short");
}

TEST_F(CpuTime, MissingSamplesAreExplainedUnlessNobodyWantedThem) {
  EXPECT_CONTAINS(reportOn(SecondDump(R"("no_samples":"no timer")").sleeper()),
                  "No samples: no timer.\n");
  EXPECT_LACKS(
      reportOn(SecondDump(R"("no_samples":"DWELL_SAMPLES was 0")").sleeper()),
      "No samples");
  for (const Words &Line : std::vector<Words>{{"lines"}, {"tree", "--inside"}})
    EXPECT_CONTAINS(dwell(Line), "No samples: DWELL_SAMPLES was 0.\n");
}

TEST_F(CpuTime, TheWarningAboutCoresNamesTheMetricThatHelps) {
  EXPECT_CONTAINS(
      reportOn(
          SecondDump().threads("app", 1, {{-1, WorkSite, 1, 1000, 600}}, 400)),
      "waited 400 ms for a core, which counts as wait and inflates wall "
      "times; --metric cpu");
  EXPECT_LACKS(dwell({"report", "--metric", "cpu"}), "--metric cpu");
}

TEST_F(CpuTime, DiffMentionsItOnlyWhereItRanks) {
  write("old.dwell", sampleDump());
  write("a.dwell", SecondDump().sleeper(300).str());
  write("b.dwell", SecondDump().sleeper(200).str());
  for (const char *Old : {"old.dwell", "a.dwell"}) {
    const std::string Diff = dwell({"diff", Old, "b.dwell"});
    EXPECT_LACKS(Diff, "cpu");
    EXPECT_LACKS(Diff, "wait");
  }
  Words Gated{"diff", "a.dwell", "b.dwell", "--fail-time", "5"};
  EXPECT_EQ(attempt(Gated).Status, 1);
  Gated.insert(Gated.end(), {"--metric", "cpu"});
  EXPECT_CONTAINS(dwell(Gated), "-33.3% cpu");
}

TEST_F(CpuTime, DiffFollowsIdleThreadsOnBothSidesUnlessTimeIsGated) {
  write("old.dwell", sampleDump());
  write("a.dwell", SecondDump().sleeper(300).idlers(3).str());
  write("b.dwell", SecondDump().sleeper(200).idlers(3).str());
  EXPECT_CONTAINS(dwell({"diff", "a.dwell", "b.dwell"}), "Ranked by CPU time");
  EXPECT_LACKS(dwell({"diff", "old.dwell", "b.dwell"}), "cpu");
  EXPECT_LACKS(dwell({"diff", "a.dwell", "b.dwell", "--fail-time", "50"}),
               "cpu");
}

} // namespace
} // namespace dwell::test
