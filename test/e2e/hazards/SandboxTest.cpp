// Programs that give up rights, install seccomp filters or live under tight
// limits.

#include "test/e2e/hazards/Comparison.h"

#include <unistd.h>

namespace dwell::test {
namespace {

constexpr int64_t CallsBefore = 100'000, CallsInside = 1'000'000;

struct Restricted : testing::Test {
  const Comparison Program{"hazards/surroundings/Sandboxes.c"};

  static void expectWhole(const Profile &Run) {
    EXPECT_EQ(Run.callsAt("sandboxed/work"), CallsInside);
  }

  static void expectEndsAtFilter(const Profile &Run) {
    EXPECT_EQ(Run.calls("work"), CallsBefore);
    EXPECT_CONTAINS(Run.Warnings,
                    "just before the program installed a seccomp filter");
  }
};

TEST_F(Restricted, AFilterThatForbidsThreadsCostsOnlyTheHelper) {
  Program.check("forbidThreads", expectWhole);
  Program.run("rm ./*.dwell; ./app forbidThreads");
  EXPECT_CONTAINS(Program.profile().Warnings,
                  "thread stopped at the program's seccomp filter");
}

TEST_F(Restricted, LibseccompsFilterIsObeyed) {
  if (Program.attempt("test -e $(clang -print-file-name=libseccomp.so.2)")
          .Status)
    SKIP_FOR_WANT_OF("libseccomp");
  Program.run(
      R"(dwell-cc -O2 -DWITH_LIBSECCOMP -I"$SOURCE" -l:libseccomp.so.2 -o app \
                   "$SOURCE/test/e2e/programs/hazards/surroundings/Sandboxes.c"
                 ./app useLibseccomp)");
  expectWhole(Program.profile());
  EXPECT_LACKS(Program.profile().Warnings, "cannot read");
}

TEST_F(Restricted, AFilterThatForbidsDumpsLeavesOneThatSaysSo) {
  Program.check("allowOnlyOutput", expectEndsAtFilter);
  const Finished Run = Program.run("rm ./*.dwell; ./app refuseFiles");
  EXPECT_CONTAINS(Run.Err, "dwell: cannot write");
  expectEndsAtFilter(Program.profile());
}

TEST_F(Restricted, StrictModeIsSurvived) {
  Program.check("enterStrictMode", [](const Profile &Run) {
    EXPECT_EQ(Run.calls("work"), CallsBefore);
  });
}

TEST_F(Restricted, AFatalSignalStillKills) {
  EXPECT_EQ(Program.attempt("./app dieInSandbox").Status, 128 + SIGTERM);
}

TEST_F(Restricted, AFilterThatTheKernelRejectsChangesNothing) {
  Program.check("askWhetherSeccompExists", [](const Profile &Run) {
    expectWhole(Run);
    EXPECT_LACKS(Run.Warnings, "forbids writing");
  });
}

TEST_F(Restricted, SamplesAndTheDumpOfACrashOutliveARefusal) {
  Program.check("crashAfterRefusals", [](const Profile &Run) {
    expectWhole(Run);
    EXPECT_GT(Run.sampledAt("main") + Run.sampledAt("crashAfterRefusals"), 0);
    EXPECT_CONTAINS(Run.Warnings, "signal 6");
    EXPECT_LACKS(Run.Warnings, "seccomp");
  });
}

TEST_F(Restricted, AServicesInheritedFilterKillsNothing) {
  EXPECT_EQ(Program.run("./plain startAsService").Out, "0xf\n");
  EXPECT_EQ(Program.run("DWELL_INTERVAL=0.02 ./app startAsService").Out,
            "0xf\n");
  expectWhole(Program.profile());
}

TEST_F(Restricted, ADumpThatIsAskedForNeedsNoFreeDescriptor) {
  EXPECT_EQ(Program.attempt("./app dumpWithoutDescriptors").Status,
            128 + SIGKILL);
  EXPECT_EQ(Program.dumps().size(), 2U);
}

TEST_F(Restricted, TimeGoesOnWithoutTheCycleCounter) {
  Program.check("forbidCounter", [](const Profile &Run) {
    expectWhole(Run);
    EXPECT_GT(Run.function("usleep").Self, 25);
  });
}

TEST_F(Restricted, TheHelperEndsAtAFilterThatDwellDidNotSee) {
  EXPECT_EQ(Program.run("./app filterUnseen").Out, "0\n");
  expectWhole(Program.profile());
  EXPECT_CONTAINS(Program.profile().Warnings,
                  "installed a seccomp filter past libc");
}

TEST_F(Restricted, AChildNoticesAFilterThatDwellDidNotSee) {
  Program.check("forkAtOnceUnseen", [](const Profile &Run) {
    expectWhole(Run);
    EXPECT_CONTAINS(Run.Warnings, "installed a seccomp filter past libc");
  });
}

TEST_F(Restricted, ATightControlGroupGoesWithoutTheHelper) {
  if (Program.attempt("unshare --map-root-user --mount true").Status)
    GTEST_SKIP() << "user namespaces are not allowed here";
  // The files of both versions of control groups are made up.
  Program.write("limited", R"(mount -t tmpfs none /sys/fs/cgroup
    mkdir /sys/fs/cgroup/pids
    echo $1 | tee /sys/fs/cgroup/pids.max >/sys/fs/cgroup/pids/pids.max
    echo $2 | tee /sys/fs/cgroup/pids.current >/sys/fs/cgroup/pids/pids.current
    rm -f ./*.dwell; ./app askWhetherSeccompExists)");
  for (const std::string Tight : {"40 1", "2048 2000"}) {
    Program.run("unshare --map-root-user --mount bash -e limited " + Tight);
    expectWhole(Program.profile());
    EXPECT_CONTAINS(Program.profile().Warnings, "went without its thread");
  }
  for (const std::string Roomy : {"max 2000", "200 1", "2048 1500"}) {
    Program.run("unshare --map-root-user --mount bash -e limited " + Roomy);
    EXPECT_LACKS(Program.profile().Warnings, "went without its thread");
  }
}

TEST(Libpsx, NeverWaitsForTheHelperForLong) {
  Scenario("hazards/surroundings/EveryThread.c")
      .run("./app; grep -c 'libpsx uses their signal' ./*.dwell")
      .onlyAt("-O2")
      .check([](const Outcome &Run) {
        EXPECT_EQ(Run.calls("work"), 400'000);
        EXPECT_EQ(Run.Out, "1\n");
      });
}

TEST_F(Restricted, TheFirstProbeOfANewNamespaceKeepsFloatingPointArguments) {
  if (Program.attempt("unshare --user --pid true").Status)
    GTEST_SKIP() << "user namespaces are not allowed here";
  Program.check("passFloatsInNewNamespace",
                [](const Profile &Run) { EXPECT_EQ(Run.calls("half"), 1); });
}

TEST_F(Restricted, CheckpointsGoOnWhenCoreDumpsAreForbidden) {
  EXPECT_EQ(Program.attempt("DWELL_INTERVAL=0.05 ./app forbidCoreDumps").Status,
            128 + SIGKILL);
}

struct RestrictedRoot : Restricted {
  void SetUp() override {
    if (geteuid() != 0)
      GTEST_SKIP() << "only root can change user";
    Program.run("chmod a+rx ..; chmod a+rwx .");
  }
};

TEST_F(RestrictedRoot, TheHelperGivesUpRootAfterUnprofiledCodeHas) {
  Program.run("./app dropRootUnseen");
  expectWhole(Program.profile());
}

TEST_F(RestrictedRoot, ADumpInsideANewRootGoesWhereItWasMeantTo) {
  EXPECT_EQ(
      Program.run("mkdir jail; DWELL_OUT=jail/runs/a.dwell ./app changeRoot")
          .Err,
      "");
  EXPECT_EQ(Program.dumps(), std::vector<std::string>{"jail/runs/a.dwell"});
  expectWhole(Program.profile());
}

TEST_F(RestrictedRoot, ADumpThatANewRootPutsOutOfReachSaysWhereItWent) {
  EXPECT_EQ(
      Program.run("mkdir jail; DWELL_OUT=runs/a.dwell ./app changeRoot").Err,
      "dwell: the program changed its root folder, so its dump is /a.dwell "
      "inside the new root\n");
  EXPECT_EQ(Program.dumps(), std::vector<std::string>{"jail/a.dwell"});
}

TEST_F(RestrictedRoot, OneWorkerUnderAContainersLimitHasCheckpoints) {
  EXPECT_EQ(Program.run("DWELL_INTERVAL=0.05 ./app oneWorkerUnderALimit").Out,
            "9\n");
}

TEST_F(RestrictedRoot, APoolThatFillsMostOfItsLimitAtOnceStillFits) {
  EXPECT_EQ(Program.attempt("DWELL_OUT=/dev/null ./app poolUnderALimit").Status,
            0);
}

TEST_F(RestrictedRoot, APoolThatFitsItsLimitStillFits) {
  Program.run("./app fillProcessLimit");
  const Profile Run = Program.profile();
  EXPECT_EQ(Run.calls("work"), 9 * CallsBefore);
  EXPECT_CONTAINS(Run.Warnings, "went without its thread");
}

} // namespace
} // namespace dwell::test
