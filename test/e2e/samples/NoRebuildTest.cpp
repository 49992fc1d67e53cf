// dwell run on programs that were never rebuilt.

#include "test/support/Scenario.h"

namespace dwell::test {
namespace {

using Names = std::vector<std::string>;

class NoRebuild : public testing::Test, protected Sandbox {
protected:
  /// Builds ./plain, which spends its first argument's milliseconds in burn.
  void buildBurner(const std::string &Compiler = "gcc",
                   const std::string &Name = "plain") {
    write("burn.c", R"(#include "test/e2e/programs/Program.h"
      APART void burn(int Ms) { COMPUTE_MS(Ms); }
      int main(int Count, char **Words) {
        burn(atoi(Words[Count - 1])); // the call
        puts("done");
      })");
    run(Compiler + " -O2 -g -I$SOURCE burn.c -o " + Name);
  }

  /// Expects \p Command to do under dwell run what it does without.
  Finished expectUnharmed(const std::string &Command) {
    const Finished Alone = attempt(Command),
                   Run = attempt("rm -f *.dwell; dwell run " + Command);
    EXPECT_EQ(Run.Out, Alone.Out) << Command;
    EXPECT_EQ(Run.Status, Alone.Status) << Command << "\n" << Run.Err;
    return Run;
  }
};

TEST_F(NoRebuild, GccsProgramGetsATreeAndLinesForAllThreadsAndChildren) {
  write("app.c", R"(#include "test/e2e/programs/Program.h"
    static APART void burn(int Ms) { COMPUTE_MS(Ms); }
    static APART void *parse(void *Unused) { burn(300); EFFECT(); return Unused; }
    static APART void print(void) { burn(150); EFFECT(); }
    static APART void archive(void) { burn(151); EFFECT(); }
    int main(void) {
      pthread_t Thread;
      if (!fork()) return archive(), 0;
      pthread_create(&Thread, NULL, parse, NULL);
      print(); // the line that prints
      pthread_join(Thread, NULL), wait(NULL);
      return 3;
    })");
  run("gcc -O2 -g -fomit-frame-pointer -fno-ipa-cp -fno-ipa-sra -pthread "
      "-I$SOURCE app.c -o app");
  const Finished Run = attempt("dwell run -o app.dwell ./app");
  EXPECT_EQ(Run.Status, 3);
  EXPECT_CONTAINS(Run.Err, "burn");
  EXPECT_CONTAINS(Run.Err, "A rebuild with dwell-cc");
  EXPECT_LACKS(Run.Err, "0 calls");
  EXPECT_EQ(dumps(), Names{"app.dwell"});
  const Profile Sum = profile();
  EXPECT_NEAR(Sum.inclusiveAt("parse/burn"), 300, 60);
  EXPECT_NEAR(Sum.inclusiveAt("main/print/burn"), 150, 40);
  EXPECT_NEAR(Sum.inclusiveAt("main/archive/burn"), 150, 40);
  run("dwell lines --match main | grep -E ' m?s .*the line that prints'");
}

TEST_F(NoRebuild, AGateOnCallsRefusesASideThatHasNone) {
  buildBurner();
  buildBurner("dwell-cc", "built");
  run("dwell run -o plain.dwell ./plain 30; dwell run -o built.dwell ./built "
      "30");
  for (const std::string Sides :
       {"built.dwell plain.dwell", "plain.dwell built.dwell",
        "plain.dwell plain.dwell"})
    EXPECT_EQ(attempt("dwell diff --fail-calls 0 " + Sides).Status, 2) << Sides;
}

TEST_F(NoRebuild, LoadingTheRuntimeIsNotTheProgramsAllocation) {
  write("empty.c", "int main(void) { return 0; }");
  run("gcc empty.c -o empty && dwell run --heap ./empty");
  for (const Row &Each : profile().Functions)
    EXPECT_EQ(Each.Allocs, 0) << Each.Name;
}

TEST_F(NoRebuild, ChangingUserAgainAndAgainStartsFewThreads) {
  // It counts the changes after which it has dwell's thread.
  write("users.c", R"(#include <stdio.h>
    #include <sys/stat.h>
    #include <unistd.h>
    int main(void) {
      int Starts = 0;
      for (int I = 0; I < 2000; ++I) {
        struct stat Tasks;
        if (seteuid(geteuid()) || stat("/proc/self/task", &Tasks)) return 1;
        Starts += Tasks.st_nlink > 3;
      }
      printf("%d", Starts);
    })");
  const int Starts =
      std::stoi(run("gcc users.c -o users && dwell run ./users").Out);
  EXPECT_GT(Starts, 0);
  EXPECT_LT(Starts, 500);
}

TEST_F(NoRebuild, ALaterEditOfTheSourceIsNoticed) {
  buildBurner();
  const Finished Before = run("dwell run ./plain 60 2>/dev/null; dwell lines");
  EXPECT_CONTAINS(Before.Out, "COMPUTE_MS");
  EXPECT_LACKS(Before.Out, "burn.c is unchecked");
  EXPECT_CONTAINS(run("echo >>burn.c; dwell lines").Out,
                  "burn.c has changed since the build");
  // The edited file is newer than the program, so it is not vouched for.
  EXPECT_CONTAINS(run("dwell run ./plain 60 2>/dev/null; dwell lines").Out,
                  "burn.c is unchecked");
}

TEST_F(NoRebuild, ALibraryOfAProfiledProgramHasItsSourceCheckedToo) {
  buildBurner("gcc -Dmain=work -fPIC -shared", "libburn.so");
  write("app.c", R"(int work(int, char **);
    int main(int Count, char **Words) { work(Count, Words); })");
  run("dwell-cc app.c $PWD/libburn.so -o app; dwell run ./app 60");
  EXPECT_CONTAINS(run("grep '\"source\"' *.dwell").Out, "/burn.c");
}

TEST_F(NoRebuild, AScriptsManyShortCommandsLeaveOneDumpAndAreAccountedFor) {
  buildBurner();
  const Finished Run = run("dwell run sh -c 'for i in $(seq 40); do "
                           "./plain 2; done; ./plain 40; ./plain 40'");
  EXPECT_EQ(dumps().size(), 1U);
  EXPECT_CONTAINS(Run.Err, "of CPU time is not in the profile");
  EXPECT_NEAR(profile().function("burn").InclusiveCpu, 80, 30);
}

TEST_F(NoRebuild, AProfiledProgramKeepsItsReportAndItsDumpsNameInAScript) {
  buildBurner();
  buildBurner("dwell-cc", "app");
  const Finished Run =
      run("dwell run -o a.dwell sh -c './plain 10; ./app 10; /bin/true'");
  EXPECT_EQ(dumps(), Names{"a.dwell"});
  EXPECT_CONTAINS(Run.Err, "\napp  ");
  EXPECT_EQ(profile().calls("burn"), 1);
}

TEST_F(NoRebuild, AMixHasBothKindsAndAGateJudgesTheProfiledOnes) {
  buildBurner();
  buildBurner("dwell-cc", "app");
  const std::string Mix = " sh -c './plain 100; ./app 10'";
  for (const char *Options : {"-o old/", "--merge -o old/all.dwell"}) {
    set("OPTIONS", Options);
    EXPECT_CONTAINS(run("rm -rf old new; dwell run $OPTIONS" + Mix).Err,
                    "not rebuilt (plain)");
    EXPECT_NEAR(profile().function(NoFunction).InclusiveCpu, 100, 20);
    run("dwell run --rebuilt-only -o new/" + Mix);
    EXPECT_LACKS(run("ls new").Out, "plain");
    run("dwell diff --fail-calls 0 old new");
  }
  run("test -f old/all.dwell");
}

TEST_F(NoRebuild, AProcessThatLoadsProfiledCodeWritesItsOwnDump) {
  write("part.c", "int twice(int Number) { return 2 * Number; }");
  write("host.c", R"(#include <dlfcn.h>
    #include <unistd.h>
    int main(void) {
      usleep(100000);
      return ((int (*)(int))dlsym(dlopen("./part.so", RTLD_NOW), "twice"))(0);
    })");
  run("dwell-cc -fPIC -shared part.c -o part.so; gcc host.c -ldl -o host");
  EXPECT_LACKS(run("DWELL_INTERVAL=0.01 dwell run ./host").Err, "rebuil");
  EXPECT_EQ(dumps().size(), 1U);
  EXPECT_EQ(profile().calls("twice"), 1);
}

TEST_F(NoRebuild, TheHeapHasItsTotals) {
  write("app.c", R"(#include <stdlib.h>
    void *volatile Block;
    int main(void) { for (int I = 0; I < 5000; ++I) Block = malloc(100); })");
  run("gcc app.c -o app");
  EXPECT_CONTAINS(run("dwell run --heap ./app").Err, "function's allocations");
  EXPECT_NEAR(profile().function(NoFunction).Allocs, 5000, 20);
}

TEST_F(NoRebuild, WhatCannotBeSampledStillRunsAndIsNamed) {
  buildBurner("gcc -static", "whole");
  EXPECT_CONTAINS(expectUnharmed("./whole 1").Err, "it is a static program");
  buildBurner();
  EXPECT_CONTAINS(expectUnharmed("env -i ./plain 1").Err, "without LD_PRELOAD");
  EXPECT_CONTAINS(expectUnharmed("sh -c './whole 100; :'").Err,
                  "of CPU time is not in the profile");
  run("cp plain arm; printf '\\x28' | dd of=arm bs=1 seek=18 conv=notrunc");
  EXPECT_LACKS(attempt("dwell run ./arm 1").Err, "LD_PRELOAD");
  if (attempt("chgrp 65534 plain && chmod g+s plain").Status == 0) {
    EXPECT_CONTAINS(expectUnharmed("./plain 1").Err, "set-gid");
  }
}

TEST_F(NoRebuild, AProgramOfAnotherLibcRuns) {
  NEEDS("musl-gcc");
  buildBurner("musl-gcc");
  EXPECT_CONTAINS(expectUnharmed("./plain 1").Err, "does not use glibc");
}

TEST_F(NoRebuild, ASanitizerNeedNotComeFirstEvenIfAScriptSetsItsOptions) {
  buildBurner("gcc -fsanitize=address");
  expectUnharmed("setarch -R env ASAN_OPTIONS=detect_leaks=0 ./plain 20");
  EXPECT_GT(profile().ThreadsCpu, 15);
}

TEST_F(NoRebuild, AProcessThatOutlivesTheRunLeavesNothing) {
  buildBurner();
  run("dwell run sh -c '(until [ -e go ]; do sleep 0.01; done; ./plain 20; "
      "grep -c libdwell.so /proc/self/maps >maps; touch end) &'\n"
      "rm *.dwell; touch go; until [ -e end ]; do sleep 0.01; done");
  EXPECT_EQ(dumps(), Names{});
  EXPECT_EQ(read("maps"), "0\n");
}

TEST_F(NoRebuild, AServerCanBeRecordedBesideItsIdleShells) {
  buildBurner();
  const Finished Record = run(R"(
    dwell run sh -c 'echo $$ >pid; sleep 60 & echo $! >idle
      ./plain 60000 & echo $! >busy; wait' 2>/dev/null &
    until [ -s busy ] && grep -qsx dwell /proc/$(cat busy)/task/*/comm; do
      sleep 0.02
    done
    dwell record $(cat pid) --for 300ms -o span.out
    kill $(cat idle busy); wait
    dwell report span.out; grep '"source"' span.out)");
  EXPECT_CONTAINS(Record.Out, "burn ");
  EXPECT_CONTAINS(Record.Out, "/burn.c\"");
  EXPECT_LACKS(Record.Out, "no thread of dwell's");
}

TEST_F(NoRebuild, EveryWayToEndLeavesADump) {
  write("app.c", R"(#include "test/e2e/programs/Program.h"
    #include <sys/syscall.h>
    int main(int Count, char **Words) {
      char *Only[] = {"A=b", NULL};
      COMPUTE_MS(20);
      switch (*Words[Count - 1]) {
      case '1': _exit(4);
      case '2': syscall(SYS_exit_group, 5); break;
      case '3': execl("/bin/echo", "echo", "a", "b", NULL); break;
      case '4': execlp("echo", "echo", NULL); break;
      case '5': execle("/usr/bin/env", "env", NULL, Only); break;
      case '6': raise(SIGTERM);
      }
      return 70;
    })");
  run("gcc -O2 -I$SOURCE app.c -o app");
  for (const std::string Way : {"1", "2", "3", "4", "5", "6"}) {
    expectUnharmed("./app " + Way);
    EXPECT_GT(profile().ThreadsCpu, 15) << Way;
  }
}

TEST_F(NoRebuild, ASandboxIsObeyed) {
  run("clang -O2 -I$SOURCE -pthread "
      "$SOURCE/test/e2e/programs/hazards/surroundings/Sandboxes.c -o app");
  for (const std::string Case :
       {"forbidThreads", "allowOnlyOutput", "refuseFiles", "dieInSandbox",
        "enterStrictMode", "askWhetherSeccompExists", "crashAfterRefusals",
        "startAsService", "forbidCounter"})
    expectUnharmed("./app " + Case);
}

} // namespace
} // namespace dwell::test
