// Which dump a run may replace, and what is left when it cannot write its own.

#include "test/e2e/hazards/Comparison.h"

namespace dwell::test {
namespace {

class DumpFile : public testing::Test {
protected:
  DumpFile() { Program.set("DWELL_OUT", "out.dwell"); }

  /// Starts a program that has written a checkpoint and goes on until it is
  /// killed. Its id is in $lingering.
  const std::string StartLingering = R"(
    mkfifo input; exec 3<>input
    DWELL_INTERVAL=0.01 ./app linger <input >/dev/null 3>&- & lingering=$!
    until grep -qs '"work"' out.dwell; do sleep 0.01; done
  )";

  Comparison Program{"hazards/surroundings/Surroundings.c"};
};

TEST_F(DumpFile, RunsInARowReplaceIt) {
  Program.run("for run in {1..30}; do ./app finishAtOnce; done");
  EXPECT_EQ(Program.dumps(), std::vector<std::string>{"out.dwell"});
  EXPECT_EQ(Program.profile().calls("main"), 1);
}

TEST_F(DumpFile, OverlappingRunsEachKeepTheirOwn) {
  // Each run ends when its input does, which is once all eight have started. So
  // they all try to take the same name at once.
  Program.run(R"(
    touch log
    until [ $(wc -l <log) = 8 ]; do sleep 0.01; done | {
      for run in {1..8}; do ./app linger <&3 >>log & done 3<&0
      wait
    })");
  EXPECT_EQ(Program.dumps().size(), 8U);
  EXPECT_EQ(Program.profile().calls("work"), 800'000);
}

TEST_F(DumpFile, ALiveProcessesCheckpointIsNotReplaced) {
  Program.run(StartLingering + R"(
    kill -STOP $lingering; ./app finishAtOnce; kill -KILL $lingering)");
  EXPECT_EQ(Program.dumps().size(), 2U);
}

TEST_F(DumpFile, AKilledProcessesCheckpointIsReplaced) {
  Program.run(StartLingering + R"(
    kill -KILL $lingering; wait $lingering || ./app walkMaze)");
  EXPECT_EQ(Program.dumps().size(), 1U);
  EXPECT_EQ(Program.profile().calls("walk"), 4096);
}

TEST_F(DumpFile, AReaderNeverSeesHalfOfOne) {
  Program.run(R"(
    DWELL_INTERVAL=0.001 ./app keepBusy & busy=$!
    until [ -e out.dwell ]; do sleep 0.01; done
    while kill -0 $busy; do tail -n 1 out.dwell | grep '"record":"end"'; done
    wait $busy)");
  EXPECT_EQ(Program.dumps().size(), 1U);
}

TEST_F(DumpFile, AnEarlierOneSurvivesALimitOnFileSize) {
  Program.run("./app finishAtOnce");
  const std::string Earlier = Program.read("out.dwell");
  const Finished Limited = Program.run("ulimit -f 16; ./app walkMaze");
  EXPECT_EQ(Limited.Err, "dwell: cannot write " + Program.path() +
                             "/out.dwell: File too large\n");
  EXPECT_EQ(Program.read("out.dwell"), Earlier);
  EXPECT_EQ(Program.run("ls -A").Out, "app\nout.dwell\nplain\n");
}

TEST_F(DumpFile, APipeThatNobodyReadsCostsOneLine) {
  const std::string Start = "dwell: cannot write " + Program.path() + "/pipe: ";
  Program.set("DWELL_OUT", "pipe");
  EXPECT_EQ(Program.run("mkfifo pipe; ./app walkMaze").Err,
            Start + "nobody is reading it\n");
  // The dump is larger than the pipe, and SIGPIPE must not reach the program.
  EXPECT_EQ(Program.run("head -c 1 pipe & ./app walkMaze").Err,
            Start + "Broken pipe\n");
}

TEST_F(DumpFile, ProcessesThatShareAPipeTakeTurns) {
  // Each dump is larger than the pipe, and all wait for the reader at once.
  Program.run(R"({
      for run in {1..6}; do DWELL_OUT=/dev/fd/3 ./app walkMaze 3>&1 >/dev/null & done
      wait
    } | { sleep 0.3; cat >all.dwell; })");
  EXPECT_EQ(Program.profile().calls("walk"), 6 * 4096);
}

TEST_F(DumpFile, AFolderGetsOneWithTheUsualName) {
  Program.run("mkdir old; DWELL_OUT=old ./app walkMaze; ls old/app.*.dwell\n"
              "DWELL_OUT=new/ ./app walkMaze; ls new/app.*.dwell");
  EXPECT_EQ(Program.profile().calls("main"), 2);
}

} // namespace
} // namespace dwell::test
