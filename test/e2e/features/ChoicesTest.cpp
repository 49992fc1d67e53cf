// The choices that are made when a real program's dumps are read.

#include "test/support/Scenario.h"

namespace dwell::test {
namespace {

TEST(Choices, ThreadsAndPathsAreChosenWhenADumpIsRead) {
  Sandbox Here;
  Here.run(R"(dwell-cc -O2 -pthread -I"$SOURCE" -o app \
                "$SOURCE/test/e2e/programs/features/Choices.c" && ./app)");
  const Profile Worker = Here.profile("--thread worker");
  EXPECT_EQ(Worker.calls("leaf"), 7);
  EXPECT_FALSE(Worker.has("main"));

  const Profile Hidden = Here.profile("--hide wrapper");
  EXPECT_EQ(Hidden.callsAt("/main/leaf"), 3);
  EXPECT_FALSE(Hidden.has("wrapper"));
  EXPECT_GT(Hidden.function("main").Self, 45);

  EXPECT_EQ(Here.profile("--focus wrapper").callsAt("/wrapper/leaf"), 3);
  EXPECT_EQ(Here.profile("--focus wrapper").calls("leaf"), 3);
  EXPECT_EQ(Here.profile("--ignore wrapper").calls("leaf"), 7);
}

TEST(Choices, SinceGivesTheExactCallsAfterAnEarlierDump) {
  Scenario("features/Span.c")
      .readWith("--since early")
      .check([](const Outcome &Run) {
        EXPECT_EQ(Run.callsAt("/main/serve"), 7);
        EXPECT_EQ(Run.callsAt("/work/serve"), 300000);
        EXPECT_EQ(Run.calls("main"), 0);
        EXPECT_FALSE(Run.has("warmUp"));
        EXPECT_EQ(Run.Counters.at("requests"), 7);
      });
}

class Titles : public ::testing::Test, protected Sandbox {
protected:
  void SetUp() override {
    run(R"(dwell-cc -O2 -I"$SOURCE" -o app \
             "$SOURCE/test/e2e/programs/features/Titles.c")");
  }
};

TEST_F(Titles, LabelTheProcessesOfOneMergedDump) {
  const Finished Run = run("dwell run --merge ./app room-for-a-long-title");
  ASSERT_EQ(dumps().size(), 1U);
  EXPECT_CONTAINS(Run.Err, "over 21 processes");
  EXPECT_CONTAINS(Run.Err, "Wrote " + dumps().front() + ". Next");
  EXPECT_CONTAINS(read(dumps().front()), R"({"record":"frame")");

  // The dump is named app.PID.dwell, for the parent.
  const std::string Name = dumps().front();
  const std::string Pid = Name.substr(4, Name.rfind('.') - 4);
  const std::string Split = run("dwell report --by process").Out;
  EXPECT_CONTAINS(Split, "\napp (pid " + Pid + ")");
  EXPECT_CONTAINS(Split, "\napp: writer (pid ");
  EXPECT_CONTAINS(Split, "\napp: client * (19 processes)");
  EXPECT_EQ(profile("--process '*client*'").calls("serve"), 19);
}

TEST_F(Titles, ARunThatLeavesManyDumpsSuggestsMerging) {
  EXPECT_CONTAINS(run("dwell run ./app room-for-a-long-title").Err,
                  "dwell run --merge leaves one dump");
  EXPECT_EQ(dumps().size(), 21U);
}

TEST_F(Titles, MergingLeavesTheDumpOfAProcessThatStillRuns) {
  write("daemon.c", R"(
#include <dwell.h>
#include <stdio.h>
#include <unistd.h>
int main(void) {
  dwell_dump(NULL);
  fclose(fopen("ready", "w"));
  for (int i = 0; i < 6000 && access("stop", F_OK); ++i)
    usleep(10000);
  return unlink("ready");
})");
  const Finished Run = run(R"(
    dwell-cc -O2 daemon.c -o daemon
    dwell run --merge sh -c './app room-for-a-long-title
      ./daemon & until [ -e ready ]; do sleep 0.01; done'
    ls *.dwell | cut -d. -f1
    touch stop; while [ -e ready ]; do sleep 0.01; done)");
  EXPECT_EQ(Run.Out, "app\ndaemon\n");
  EXPECT_CONTAINS(Run.Err, "over 22 processes");
}

} // namespace
} // namespace dwell::test
