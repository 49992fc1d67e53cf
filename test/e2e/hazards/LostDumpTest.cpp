// Dumps that cannot go where they should, and what is said of a missing one.

#include "test/e2e/hazards/Service.h"

namespace dwell::test {
namespace {

using ChangedUser = ServiceOfRoot;

TEST_F(ChangedUser, RunPutsEachDumpWhereItWasAskedTo) {
  for (const std::string Name : {"%e.%p.dwell", "one.dwell"}) {
    const Finished Run =
        run("rm -rf out; dwell run -o out/" + Name + " ./app dropRoot");
    EXPECT_CONTAINS(Run.Err, "over 3 processes");
    EXPECT_LACKS(Run.Err, "dwell:");
    EXPECT_EQ(run("ls -A out | wc -l; ls -A spare").Out, "3\n");
    EXPECT_EQ(callsOfWork("out"), 300);
  }
  EXPECT_EQ(callsOfWork("out/one.dwell"), 100);
}

TEST_F(ChangedUser, RunMergesThemInASharedFolder) {
  run("mkdir -m 1777 out; dwell run --merge -o out ./app dropRoot");
  EXPECT_EQ(dumps().size(), 1U);
  EXPECT_EQ(callsOfWork("out"), 300);
}

TEST_F(ChangedUser, RunPassesCheckpointsOnWhileItRuns) {
  run(R"(until grep -qs '"work"' new/a.dwell; do sleep 0.02; done |
         DWELL_INTERVAL=0.02 dwell run -o new/a.dwell ./app dropRootAndLinger)");
  EXPECT_EQ(dumps(), std::vector<std::string>{"new/a.dwell"});
  EXPECT_CONTAINS(read("new/a.dwell"), R"("state":"exit")");
}

TEST_F(ChangedUser, ADaemonThatOutlivesRunUsesItsSpareFolder) {
  const Finished Run = run(R"(mkfifo input output; exec 3<>input 4<>output
      DWELL_INTERVAL=0 dwell run sh -c \
        './app dropRootAndLinger <input >output 3>&- & read line <output'
      exec 3>&-
      until ls spare/*/*.dwell 2>/dev/null; do sleep 0.02; done)");
  EXPECT_CONTAINS(Run.Err, "is still running");
  EXPECT_EQ(callsOfWork("spare/dwell-65534"), 100);
}

TEST_F(ChangedUser, WithoutRunTheDumpGoesToAPrivateFolderThatIsNamed) {
  EXPECT_CONTAINS(run("./app dropRoot").Err, "Permission denied; the dump is " +
                                                 path() +
                                                 "/spare/dwell-65534/app.");
  EXPECT_EQ(run("stat -c '%a %u' spare/*").Out, "700 65534\n");
  EXPECT_EQ(callsOfWork("spare/dwell-65534"), 300);
}

TEST_F(ChangedUser, ASpareFolderThatAnotherUserMadeIsNotUsed) {
  run(R"(mkdir -m 777 spare/dwell-65534; chown 54329 spare/*
      until ls spare/*/*.dwell >&2; do sleep 0.02; done |
        DWELL_INTERVAL=0.02 ./app dropRootAndLinger)");
  EXPECT_EQ(run("ls -A spare/dwell-65534").Out, "");
  EXPECT_EQ(callsOfWork("spare/dwell-65534-*"), 100);
}

using SharedPid = Service;

TEST_F(SharedPid, JobsInARowEachKeepTheirDump) {
  if (attempt("unshare -Urpf true").Status != 0)
    GTEST_SKIP() << "this system allows no namespaces";
  const Finished Run = run(
      "dwell run bash -c 'for job in {1..40}; do unshare -Urpf ./app serve; "
      "done'");
  EXPECT_CONTAINS(Run.Err, "over 40 processes");
  EXPECT_EQ(profile().calls("work"), 4000);
}

TEST_F(SharedPid, JobsThatStartTogetherEachHaveATable) {
  if (attempt("unshare -Urpf true").Status != 0)
    GTEST_SKIP() << "this system allows no namespaces";
  const Finished Run = run(R"(
      for job in {1..8}; do unshare -Urpf ./app serve & done; wait
      dwell report --by process .)");
  EXPECT_CONTAINS(Run.Out, "app (pid 1)");
  EXPECT_CONTAINS(Run.Out, "app (pid 1 #8)");
}

class MissingDump : public Service {
protected:
  void expectCause(const std::string &Script, const std::string &Cause) const {
    const Finished Run = attempt(Script);
    EXPECT_CONTAINS(Run.Err, Cause);
    EXPECT_LACKS(Run.Err, "was it built");
  }
};

TEST_F(MissingDump, AFailedWriteIsNamedThoughTheProgramIsSilenced) {
  expectCause("dwell run -o /dev/full sh -c './app serve 2>&-'",
              "could not write its dump: No space left on device");
  expectCause("dwell run sh -c 'ulimit -f 0; ./app serve 2>&-'",
              "could not write its dump: File too large");
}

TEST_F(MissingDump, AnEndThatDwellCannotSeeIsNamed) {
  expectCause("dwell run sh -c './app exitUnseen'", "dwell cannot see");
  expectCause("dwell run ./app getKilled", "killed before its first");
  expectCause("DWELL_SIGNALS=0 dwell run ./app getStopSignal",
              "signal 15 killed it");
}

TEST_F(MissingDump, IsNamedBesideTheReportOnTheOthers) {
  expectCause("dwell run sh -c './app exitUnseen; ./app serve'",
              ") left no dump");
  EXPECT_EQ(profile().calls("work"), 100);
}

TEST_F(MissingDump, ChangedSettingsAreNamed) {
  expectCause("dwell run sh -c 'DWELL_OUT=other ./app serve'",
              "changed DWELL_OUT");
  expectCause("dwell run env -i ./app serve", "lost the run's DWELL_");
}

TEST_F(MissingDump, PrivilegesAreNamed) {
  if (attempt("chgrp 65534 app && chmod g+s app && ./app serve").Status != 0 ||
      !dumps().empty())
    GTEST_SKIP() << "cannot make a set-gid program here";
  expectCause("dwell run sh -c './app serve'", "gained privileges");
}

} // namespace
} // namespace dwell::test
