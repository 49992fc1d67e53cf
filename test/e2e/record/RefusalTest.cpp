// Processes that cannot be recorded are named, and none is harmed.

#include "test/e2e/record/Served.h"

#include <unistd.h>

namespace dwell::test {
namespace {

struct RecordRefusal : Served {
  void SetUp() override {
    Here.write("stop", R"(kill -STOP $1
        while grep -L stopped /proc/$1/task/*/status | grep -q .; do :; done)");
  }

  /// Returns what \p Command printed. It must fail with status 2.
  std::string refusal(const std::string &Command,
                      const std::string &Start = "./app") {
    return whileServing("status=0; " + Command +
                            " || status=$?; test $status = 2; ./ask s",
                        Start)
        .Err;
  }
};

TEST_F(RecordRefusal, BadUsageNamesTheCause) {
  for (const auto &[Words, Cause] : std::map<std::string, std::string>{
           {"record", "needs a process"},
           {"record app", "'app' is not a process id"},
           {"record 0", "'0' is not a process id"},
           {"record 99999999", "no running process has the id 99999999"},
           {"record $$ $$", "takes one process"},
           {"record $$ --for soon", "a time such as 10s"},
           {"record $$ --for 1 -- true", "not both"},
           {"record $$ -o missing/out", "cannot write it"},
           {"top --pid $$ some.dwell", "one or the other"},
           {"top --every 1", "needs --pid"}}) {
    const Finished Run = Here.attempt("dwell " + Words);
    EXPECT_EQ(Run.Status, 2) << Words;
    EXPECT_CONTAINS(Run.Err, Cause);
  }
  EXPECT_EQ(Here.run("ls -A").Out, "app\nask\nin\nout\nstop\n");
}

TEST_F(RecordRefusal, AProgramThatIsNotProfiled) {
  // Its thread has the name of dwell's, and would die of the request.
  Here.write("plain.c", R"(
      #include "test/e2e/programs/Program.h"
      static void *echo(void *Unused) {
        pthread_setname_np(pthread_self(), "dwell");
        for (char Letter = '.'; write(1, &Letter, 1) && read(0, &Letter, 1);) {}
        return Unused;
      }
      int main(void) { ON_THREADS(1, echo); })");
  Here.run("clang -I$SOURCE plain.c -o plain");
  for (const char *Command : {"dwell record $pid", "dwell top --pid $pid"})
    EXPECT_CONTAINS(refusal(Command, "./plain"), ") is not profiled");
}

TEST_F(RecordRefusal, AProgramWithoutAThreadOfDwells) {
  EXPECT_CONTAINS(refusal("dwell record $pid",
                          "DWELL_CLOCK=precise DWELL_INTERVAL=0 ./app"),
                  ") has no thread of dwell's");
}

TEST_F(RecordRefusal, AThreadsId) {
  EXPECT_CONTAINS(refusal("dwell record $(ls /proc/$pid/task | grep -vx $pid)"),
                  "is a thread of the process");
}

TEST_F(RecordRefusal, AStoppedProgram) {
  // The second stands for one that is stopped before dwell's thread starts.
  for (const char *Start :
       {"./app", "DWELL_CLOCK=precise DWELL_INTERVAL=0 ./app"}) {
    const Finished Run = whileServing(R"(./ask w
        read -r worker </proc/$pid/task/$pid/children || true
        sh stop $worker; dwell record $worker || echo $?; kill -CONT $worker)",
                                      Start);
    EXPECT_EQ(Run.Out, "2\n");
    EXPECT_CONTAINS(Run.Err, ") is stopped");
  }
}

TEST_F(RecordRefusal, AProgramThatCannotWrite) {
  EXPECT_CONTAINS(refusal("prlimit --pid $pid --fsize=0; dwell record $pid",
                          "DWELL_OUT=/dev/null ./app"),
                  ") does not answer");
}

TEST_F(RecordRefusal, AWorkerThatStopsIsNamedAndTheRestIsKept) {
  whileServing(R"(./ask w
      read -r worker </proc/$pid/task/$pid/children || true
      dwell record $pid -o span.out -- sh -c "./ask ss; sh stop $worker"
      kill -CONT $worker)");
  const Profile Span = profileOf("span.out");
  EXPECT_EQ(Span.calls("serve"), 2);
  EXPECT_CONTAINS(Span.Warnings, "because it is stopped");
}

TEST_F(RecordRefusal, AObserverThatIsKilledGetsNoMoreFiles) {
  const Finished Run = whileServing(R"(
      dwell record $pid -o span.out 2>log &
      await log Recording
      inbox=$(readlink /proc/$!/fd/* | grep '/.dwell-record-[0-9]*$')
      chmod 700 "$inbox" # This keeps other tests' commands from clearing it.
      kill -KILL $!; wait $! || true
      ./ask fff
      ls "$inbox"/[0-9]*; rm -r "$inbox")");
  EXPECT_EQ(Run.Out, "lock\n");
}

TEST_F(RecordRefusal, TheNextObserverClearsWhatOnlyAKilledOneHasLeft) {
  whileServing(R"(
      inbox() { readlink /proc/$1/fd/* | grep '/.dwell-record-[0-9]*$'; }
      dwell record $pid -o live.out 2>live.log & live=$!
      await live.log Recording
      dwell record $pid -o killed.out 2>killed.log & killed=$!
      await killed.log Recording
      kept=$(inbox $live) left=$(inbox $killed)
      kill -KILL $killed; wait $killed || true
      dwell record $pid -o next.out -- ./ask s
      test -e "$kept" -a ! -e "$left"
      kill $live; wait $live)");
  EXPECT_EQ(profileOf("live.out").calls("serve"), 1);
  EXPECT_LACKS(Here.run("ls -A").Out, ".tmp");
}

TEST_F(RecordRefusal, NothingIsLeftBehind) {
  whileServing(R"(
      dwell record $pid -o span.out 2>log &
      await log Recording; ./ask ff
      inbox=$(readlink /proc/$!/fd/* | grep '/.dwell-record-[0-9]*$')
      stat -c %a "$inbox" "$inbox/kept" >modes
      kill $!; wait $!
      test ! -e "$inbox")");
  EXPECT_EQ(Here.read("modes"), "711\n700\n");
}

struct RecordAcrossUsers : RecordRefusal {
  void SetUp() override {
    if (geteuid() != 0)
      GTEST_SKIP() << "only root can become another user";
    Here.run(R"(cp "$PREFIX/bin/dwell" .; chmod 777 . in out; chmod 711 ..)");
  }

  const std::string AsNobody =
      "setpriv --reuid=65534 --regid=65534 --clear-groups ";
};

TEST_F(RecordAcrossUsers, RootReachesAServerThatGaveUpItsRights) {
  whileServing("umask 077; dwell record $pid -o span.out -- ./ask ssf",
               AsNobody + "./app");
  EXPECT_EQ(profileOf("span.out").calls("serve"), 2);
  EXPECT_EQ(profileOf("span.out").calls("errand"), 1);
}

TEST_F(RecordAcrossUsers, OneWhoMayNotSignalIsRefused) {
  EXPECT_CONTAINS(refusal(AsNobody + "./dwell record $pid"),
                  "belongs to another user");
}

TEST_F(RecordAcrossUsers, AProgramWithPrivilegesIsSaidToHaveThem) {
  if (Here.attempt("findmnt -no OPTIONS -T . | grep -v nosuid").Status != 0)
    GTEST_SKIP() << "this file system ignores set-uid bits";
  Here.run("chmod u+s app");
  EXPECT_CONTAINS(refusal("dwell record $pid", AsNobody + "./app"),
                  ") gained privileges");
  EXPECT_CONTAINS(refusal(AsNobody + "./dwell record $pid", AsNobody + "./app"),
                  "a program with privileges");
}

using RecordInContainer = Served;

TEST_F(RecordInContainer, ReachesAProgramWithItsOwnIdsAndTemporaryFolder) {
  const std::string Contained = "unshare -Urmpf --mount-proc ";
  if (Here.attempt(Contained + "true").Status != 0)
    GTEST_SKIP() << "this system allows no namespaces";
  whileServing("dwell record $pid -o span.out -- ./ask ssfw",
               Contained + "sh -c 'mount -t tmpfs none /tmp; exec ./app'");
  const Profile Span = profileOf("span.out");
  EXPECT_EQ(Span.calls("serve"), 2);
  EXPECT_EQ(Span.calls("errand"), 2);
  EXPECT_LACKS(Span.Warnings, "missing");
}

} // namespace
} // namespace dwell::test
