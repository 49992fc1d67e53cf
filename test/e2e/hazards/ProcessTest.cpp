// Processes that fork or exec, and the ways in which a process ends.

#include "test/e2e/hazards/Comparison.h"

#include <algorithm>

namespace dwell::test {
namespace {

TEST(Processes, EachForkedChildDumpsItsOwnWork) {
  Scenario("hazards/processes/Fork.c")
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

TEST(Processes, AForkTouchesNoMoreForALargeTreeAndKeepsOpenPaths) {
  Scenario("hazards/processes/ForkFromDeep.c").check([](const Outcome &Run) {
    size_t Length = 0;
    const int WithSmallTree = std::stoi(Run.Out, &Length);
    EXPECT_LT(std::stoi(Run.Out.substr(Length)), WithSmallTree + 30);
    EXPECT_EQ(Run.callsAt("/main/outer/inner/after"), 4 * 50000);
    EXPECT_EQ(Run.callsAt("/main/outer/after"), 4 * 50000);
    EXPECT_EQ(Run.calls("outer"), 2);
    EXPECT_LACKS(Run.Warnings, "fiber");
  });
}

TEST(Processes, ALongChildAfterManyShortOnesStillGetsCheckpoints) {
  Scenario("hazards/threads/ShortThenLong.c")
      .onlyAt("-O2")
      .onlyUnder("auto")
      .run("DWELL_INTERVAL=0.1 ./app children")
      .check([](const Outcome &Run) {
        EXPECT_EQ(Run.calls("errand"), 40);
        EXPECT_GT(Run.function("toil").SelfCpu, 200);
      });
}

TEST(Processes, AChildsDumpNamesOnlyWhatItUsed) {
  Scenario("hazards/processes/Workers.c")
      .run(R"(DWELL_OUT=app.dwell ./app
              grep -l '"walk"' ./*.dwell; rm app.dwell)")
      .onlyUnder("auto")
      .check([](const Outcome &Children) {
        EXPECT_EQ(Children.Out, "./app.dwell\n");
        EXPECT_EQ(Children.callsAt("/main/serve"), 3);
        EXPECT_EQ(Children.line("served").Calls, 3);
        EXPECT_EQ(Children.line("never").Calls, 0);
      });
}

TEST(Processes, AChildNeverHangsOnWhatOtherThreadsHeld) {
  Scenario("hazards/processes/ForkAmidThreads.c").check([](const Outcome &Run) {
    EXPECT_EQ(Run.Dumps.size(), 21U);
    EXPECT_EQ(Run.callsAt("/main/childWork"), 20);
    EXPECT_EQ(Run.calls("cellar"), 300 * Run.calls("explorer"));
  });
}

TEST(Processes, ExecLosesNothingAndCountsNothingTwice) {
  Scenario("hazards/processes/Exec.c").check([](const Outcome &Run) {
    EXPECT_EQ(Run.calls("oldImage"), 3);
    EXPECT_EQ(Run.callsAt("/main/oldImage"), 3);
    EXPECT_EQ(Run.calls("newImage"), 1);
  });
}

TEST(Processes, AFailedExecLeavesAPipeThatCanBeRead) {
  Scenario("hazards/processes/Exec.c")
      .run("DWELL_OUT=/dev/stdout ./app | cat >all.dwell")
      .onlyUnder("auto")
      .check([](const Outcome &Run) {
        EXPECT_EQ(Run.calls("oldImage"), 3);
        EXPECT_EQ(Run.calls("newImage"), 1);
      });
}

TEST(Processes, UnprofiledEndingsLoseNothing) {
  for (const std::string Link :
       {"", "-Wl,-z,now,-z,relro", "-fno-plt", "-fno-pic -no-pie"})
    Scenario("hazards/processes/UnprofiledWorkers.c")
        .build(R"(
          $CC $OPT -fPIC -shared "$PROGRAMS/hazards/libraries/Library.c" -o work.so
          $PLAIN $OPT -fPIC -shared -DLATE "$SRC" -o late.so
          $PLAIN $OPT "$SRC" -o app )" +
               Link)
        .onlyAt("-O2")
        .onlyUnder("auto")
        .check([&](const Outcome &Run) {
          EXPECT_EQ(Run.Out, "1 2 3 4 ") << Link;
          EXPECT_EQ(Run.calls("work"), 500'000) << Link;
        });
}

TEST(Processes, AProfiledExecWritesOnce) {
  Sandbox Folder;
  Folder.write("app.c", R"(#include <unistd.h>
    int main(void) { execvp("true", (char *[]){"true", 0}); })");
  EXPECT_EQ(Folder
                .run(R"(dwell-cc app.c -o app
                  DWELL_OUT=/dev/stdout ./app | grep -c '"end"')")
                .Out,
            "1\n");
}

TEST(Processes, AChildHasNoMoreCpuTimeThanWallTime) {
  Scenario("hazards/processes/Workers.c")
      .run(R"(./app; cat ./*.dwell | grep '"record":"thread"' |
              sed -E 's/.*"wall_ns":([0-9]+),"cpu_ns":([0-9]+).*/\1 \2/' |
              awk '{ print ($2 > 0 && $2 <= $1) }' | tr -d '\n')")
      .check([](const Outcome &Run) { EXPECT_EQ(Run.Out, "1111"); });
}

TEST(Processes, DaemonKeepsTheWorkOfBothSides) {
  // The pipe stays open until the child has ended too.
  Scenario("hazards/processes/Daemon.c")
      .run("./app | cat")
      .check([](const Outcome &Run) {
        EXPECT_EQ(Run.calls("configure"), 1);
        EXPECT_EQ(Run.callsAt("/main/serve"), 2);
      });
}

TEST(Children, OfEveryKindEndAsUsualAndCountNothingTwice) {
  const Comparison Program("hazards/processes/Children.c");
  for (const char *Case : {"viaFork", "viaUnderscoreFork", "viaSystemCall",
                           "viaClone", "viaCloneSharingMemory", "viaVfork",
                           "viaSpawn", "fromThread", "fromHandler"})
    Program.check(Case, [](const Profile &Run) {
      EXPECT_EQ(Run.calls("work"), 200'000);
      EXPECT_EQ(Run.calls("childWork"), 100'000);
    });
}

TEST(Endings, EachLeavesADumpAndTheSameStatus) {
  Scenario("hazards/processes/Endings.c")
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
  // The first checkpoint that appears after the stall may have begun before it,
  // so the script waits for a second one.
  Scenario("hazards/processes/Hang.c")
      .run(R"(DWELL_OUT=app.dwell DWELL_INTERVAL=0.05 ./app &
              until [ -e stalled ]; do sleep 0.02; done
              for round in 1 2; do
                touch seen
                until [ app.dwell -nt seen ]; do sleep 0.02; done
              done
              kill -KILL $!; wait $!)",
           137)
      .check([](const Outcome &Run) {
        EXPECT_EQ(Run.Dumps, std::vector<std::string>{"app.dwell"});
        EXPECT_EQ(Run.calls("leaf"), 900);
        EXPECT_GT(Run.function("stall").Inclusive, 70);
        EXPECT_CONTAINS(Run.Warnings, "checkpoint");
      });
}

TEST(Endings, ALargeIdleDumpIsSeldomWrittenAgain) {
  Scenario("hazards/processes/IdleServer.c")
      .onlyAt("-O2")
      .onlyUnder("auto")
      .run("DWELL_OUT=app.dwell DWELL_INTERVAL=0.1 ./app", 137)
      .check([](const Outcome &Run) {
        EXPECT_LE(std::stoi(Run.Out), 3);
        EXPECT_GT(Run.calls("work"), 0);
      });
}

TEST(Deaths, LookTheSameAndLeaveTheWholeProfile) {
  const Comparison Program("hazards/processes/Deaths.c");
  for (const char *Case :
       {"overflowOnThread", "crashOnManyThreads", "reraise", "oneShotThenRaise",
        "oneShotThenKill", "oneShotThenFault", "abortPastHandler",
        "abortDownAChain", "inSigsuspend", "inPpoll", "brokenPipe",
        "abortOnSmallStack", "exitOnSmallStack", "exitOnSmallThread",
        "exitSystemCall", "exitThroughPointer", "outOfDescriptors"})
    Program.check(Case, [](const Profile &Run) {
      EXPECT_EQ(Run.calls("work"), 100'000);
    });
  // This leaves only the last checkpoint, as docs/limits.md says.
  Program.check("realTimeSignal", [](const Profile &) {});
}

} // namespace
} // namespace dwell::test
