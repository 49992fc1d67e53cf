// Threads, processes and libraries that come and go, and the ways a run ends.

#include "test/support/Scenario.h"

#include <algorithm>
#include <sstream>

namespace dwell::test {
namespace {

using Paths = std::vector<std::string>;

TEST(Threads, MayExitBeCancelledOrOutliveMain) {
  Scenario("hazards/ThreadEndings.c").check([](const Outcome &Run) {
    EXPECT_EQ(Run.calls("leaf"), 2'000'000);
    EXPECT_EQ(Run.calls("bailOut"), 1);
    EXPECT_EQ(Run.calls("block"), 1);
    EXPECT_EQ(Run.calls("releaseValue"), 1);
    // A call that its thread left open stops being timed with the thread.
    const double Survivor = Run.function("survivor").Inclusive;
    EXPECT_GT(Survivor, 100);
    EXPECT_LT(Run.function("bailOut").Inclusive, Survivor * 0.75);
  });
}

TEST(Threads, TensOfThousandsNeedLittleMemoryAndASmallDump) {
  Scenario("hazards/ManyThreads.c")
      .onlyAt("-O2")
      .run("./app && cat *.dwell | wc -c")
      .check([](const Outcome &Run) {
        int64_t PeakKiB = 0, DumpBytes = 0;
        std::istringstream(Run.Out) >> PeakKiB >> DumpBytes;
        EXPECT_EQ(Run.calls("leaf"), 100'000);
        EXPECT_LT(PeakKiB, 80'000);
        EXPECT_LT(DumpBytes, 500'000);
      });
}

TEST(Threads, OpenMPLosesNoCount) {
  if (Sandbox().attempt("echo 'int main() {}' | clang -fopenmp -xc -").Status)
    GTEST_SKIP() << "this clang's OpenMP library is not installed";
  Scenario("hazards/OpenMP.c").flags("-fopenmp").check([](const Outcome &Run) {
    EXPECT_EQ(Run.calls("cell"), 100'000);
  });
}

TEST(Threads, ThePreciseClockWithoutCheckpointsStartsNone) {
  Scenario("hazards/ThreadCount.c")
      .onlyUnder("precise")
      .run("DWELL_INTERVAL=0 ./app")
      .check([](const Outcome &Run) { EXPECT_EQ(Run.Out, "1\n"); });
}

TEST(Processes, EachForkedChildDumpsItsOwnWork) {
  Scenario("hazards/Fork.c")
      .run("DWELL_OUT=fixed.dwell ./app")
      .check([](const Outcome &Run) {
        EXPECT_EQ(Run.Dumps.size(), 4U);
        EXPECT_EQ(std::count(Run.Dumps.begin(), Run.Dumps.end(), "fixed.dwell"),
                  1);
        EXPECT_EQ(Run.calls("main"), 1);
        EXPECT_EQ(Run.calls("prepare"), 60);
        EXPECT_EQ(Run.callsAt("/main/childWork"), 3);
        EXPECT_GT(Run.function("childWork").Inclusive, 60);
      });
}

TEST(Processes, AChildNeverHangsOnWhatOtherThreadsHeld) {
  Scenario("hazards/ForkAmidThreads.c").check([](const Outcome &Run) {
    EXPECT_EQ(Run.Dumps.size(), 21U);
    EXPECT_EQ(Run.callsAt("/main/childWork"), 20);
    EXPECT_EQ(Run.calls("cellar"), 300 * Run.calls("explorer"));
  });
}

TEST(Processes, ExecLosesNothingAndCountsNothingTwice) {
  Scenario("hazards/Exec.c").check([](const Outcome &Run) {
    EXPECT_EQ(Run.calls("oldImage"), 3);
    EXPECT_EQ(Run.callsAt("/main/oldImage"), 3);
    EXPECT_EQ(Run.calls("newImage"), 1);
  });
}

TEST(Processes, DaemonKeepsTheWorkOfBothSides) {
  // The pipe stays open until the child has ended too.
  Scenario("hazards/Daemon.c").run("./app | cat").check([](const Outcome &Run) {
    EXPECT_EQ(Run.calls("configure"), 1);
    EXPECT_EQ(Run.callsAt("/main/serve"), 2);
  });
}

TEST(Endings, EachLeavesADumpAndTheSameStatus) {
  Scenario("hazards/Endings.c")
      .run(R"(ulimit -s 8192
              for how in terminate abort bad-pointer overflow _exit quick_exit
              do ./app $how; printf '%s ' $?; done)")
      .check([](const Outcome &Run) {
        EXPECT_EQ(Run.Out, "143 134 139 139 3 4 ");
        EXPECT_EQ(Run.Dumps.size(), 6U);
        EXPECT_EQ(Run.callsAt("/main/doomed"), 6);
        EXPECT_GT(Run.function("doomed").Inclusive, 120);
      });
}

TEST(Endings, SigkillLeavesTheLastCheckpoint) {
  // Of two checkpoints that appear after the stall, the second began after it.
  Scenario("hazards/Hang.c")
      .run(R"(DWELL_OUT=app.dwell DWELL_INTERVAL=0.05 ./app &
              until [ -e stalled ]; do sleep 0.02; done
              for round in 1 2; do
                touch seen
                until [ app.dwell -nt seen ]; do sleep 0.02; done
              done
              kill -KILL $!; wait $!)",
           137)
      .check([](const Outcome &Run) {
        EXPECT_EQ(Run.Dumps, Paths{"app.dwell"});
        EXPECT_EQ(Run.calls("leaf"), 900);
        EXPECT_GT(Run.function("stall").Inclusive, 70);
        EXPECT_CONTAINS(Run.Warnings, "checkpoint");
      });
}

Scenario extensionHost(const std::string &LibraryFlags) {
  return Scenario("hazards/ExtensionHost.c").build(R"(
      echo '{ global: activate; local: *; };' > only-activate
      for name in red blue; do
        $CC $OPT -fPIC -shared -DNAME=$name "$PROGRAMS/hazards/Extension.c" \
            -o $name.so )" + LibraryFlags + R"(
      done
      $CC $OPT "$SRC" -o app
      $CC $OPT "$SRC" -o hiding -Wl,--exclude-libs,ALL
      $PLAIN $OPT "$SRC" -o plain)");
}

TEST(Libraries, ShareTheProgramsTreeAndKeepTheirNames) {
  for (const char *Flags :
       {"", "-fvisibility=hidden -Wl,--version-script=only-activate,-z,defs"})
    extensionHost(Flags).run("./app && ./hiding").check([](const Outcome &Run) {
      EXPECT_EQ(Run.Dumps.size(), 2U);
      EXPECT_EQ(Run.callsAt("/main/borrow/activate/red"), 2 * 4);
      EXPECT_EQ(Run.callsAt("/main/borrow/activate/blue"), 2 * 4);
    });
}

TEST(Libraries, AreProfiledInAHostThatIsNot) {
  extensionHost("").run("./plain").check([](const Outcome &Run) {
    EXPECT_EQ(Run.Dumps.size(), 1U);
    EXPECT_EQ(Run.callsAt("/activate/red"), 4);
    EXPECT_EQ(Run.callsAt("/activate/blue"), 4);
  });
}

TEST(Surroundings, ClosedDescriptorsAndChdirChangeNothing) {
  Scenario("hazards/Detach.c")
      .run("mkdir spool && DWELL_OUT='not yet made/%e.dwell' ./app")
      .check([](const Outcome &Run) {
        EXPECT_EQ(Run.Dumps, Paths{"not yet made/app.dwell"});
        EXPECT_EQ(Run.calls("serve"), 1);
      });
}

/// Runs a program that must still exit as usual, after one line of complaint.
void expectOneLine(const std::string &Script, const std::string &Cause,
                   int64_t Dumped) {
  Scenario("hazards/ExitStatus.c")
      .run(Script, 5)
      .check([&](const Outcome &Run) {
        EXPECT_EQ(Run.Err.substr(0, 7), "dwell: ");
        EXPECT_EQ(Run.Err.find('\n'), Run.Err.size() - 1) << Run.Err;
        EXPECT_CONTAINS(Run.Err, Cause);
        EXPECT_EQ(Run.calls("main"), Dumped);
      });
}

TEST(Surroundings, APathThatCannotBeWrittenCostsOneLine) {
  expectOneLine("touch wall; DWELL_OUT=wall/a.dwell ./app", "wall/a.dwell", 0);
}

TEST(Surroundings, AFullDiskCostsOneLine) {
  expectOneLine("DWELL_OUT=/dev/full ./app", "/dev/full", 0);
}

TEST(Surroundings, ANonsenseSettingCostsOneLine) {
  expectOneLine("DWELL_CLOCK=hourglass ./app", "DWELL_CLOCK", 1);
}

TEST(Surroundings, APipeOrSymlinkIsWrittenThrough) {
  // The shell holds the pipe open, so it has a reader however late cat starts.
  Scenario("hazards/ExitStatus.c")
      .run(R"(mkfifo pipe; exec 3<> pipe 4< pipe
              DWELL_OUT=pipe ./app; exec 3>&-; cat <&4 > piped.dwell
              ln -s linked.dwell link; DWELL_OUT=link ./app
              test -p pipe -a -L link)")
      .check([](const Outcome &Run) {
        EXPECT_EQ(Run.Err, "");
        EXPECT_EQ(Run.Dumps, (Paths{"linked.dwell", "piped.dwell"}));
        EXPECT_EQ(Run.calls("main"), 2);
      });
}

TEST(Limits, PastTheContextLimitCallsStayExact) {
  Scenario("hazards/ContextLimit.c")
      .run("DWELL_MAX_CONTEXTS=300 ./app")
      .check([](const Outcome &Run) {
        EXPECT_EQ(Run.calls("cellar"), 4096);
        EXPECT_EQ(Run.calls("east0"), 2048);
        EXPECT_EQ(Run.calls("west6"), 2048);
        EXPECT_LT(Run.Contexts.size(), 600U);
        EXPECT_CONTAINS(Run.Warnings, "DWELL_MAX_CONTEXTS");
      });
}

} // namespace
} // namespace dwell::test
