// What a record holds.

#include "test/e2e/record/Served.h"

namespace dwell::test {
namespace {

using Record = Served;

TEST_F(Record, HoldsOnlyItsSpanAndTheServerKeepsAll) {
  for (const char *Settings :
       {"", "DWELL_CLOCK=precise", "DWELL_CLOCK=tick", "DWELL_INTERVAL=0"}) {
    SCOPED_TRACE(Settings);
    const Finished Run = whileServing(
        R"(./ask sssss
           dwell record $pid -o span.out -- ./ask sssssss
           ./ask ssss)",
        std::string(Settings) + " DWELL_OUT=own.dwell ./app");
    EXPECT_CONTAINS(Run.Err, "Recording app (pid ");
    EXPECT_CONTAINS(Run.Err, "serve");
    EXPECT_LACKS(Run.Err, "warmUp");
    EXPECT_LACKS(Run.Err, "warning: this");
    EXPECT_EQ(Run.Out, "");
    const Profile Span = profileOf("span.out");
    EXPECT_EQ(Span.calls("serve"), 7);
    EXPECT_EQ(Span.calls("main"), 0);
    EXPECT_FALSE(Span.has("warmUp"));
    EXPECT_EQ(profileOf("own.dwell").calls("serve"), 16);
  }
}

TEST_F(Record, HasTheTimesAndLinesOfItsSpanAndStandsAlone) {
  whileServing("./ask ccc; dwell record $pid -o span.out -- ./ask c");
  const double Whole = Here.profile().function("compute").SelfCpu;
  Here.run("rm app *.dwell");
  const Profile Span = profileOf("span.out");
  EXPECT_NEAR(Span.function("compute").SelfCpu / Whole, 0.25, 0.1);
  EXPECT_LE(Span.function("main").Inclusive, Span.Wall * 1.05);
  EXPECT_CONTAINS(Here.run("dwell lines span.out").Out, "COMPUTE_MS(200)");
}

TEST_F(Record, HasTheSlowestCallsOfItsOwnSpan) {
  const Profile Span = record("nnnnnnnnnnnn", "NNNNNNNNNNN");
  const Profile Whole = Here.profile();
  ASSERT_EQ(Span.slowest("nap").size(), 10U);
  EXPECT_LT(Span.slowest("nap").back().Duration,
            Whole.slowest("nap").back().Duration);
  EXPECT_LT(Span.function("nap").Median, Whole.function("nap").P99 / 2);
  EXPECT_GE(Whole.slowest("nap").back().Duration, 60);
}

TEST_F(Record, CoversIdleWorkersForTheWholeTime) {
  whileServing("./ask wwd; dwell record $pid -o span.out --for 400ms");
  const Profile Span = profileOf("span.out");
  EXPECT_FALSE(Span.has("errand"));
  EXPECT_EQ(Span.calls("poll"), 0);
  // The daemon is no descendant any more.
  EXPECT_GT(Span.function("poll").Inclusive, 2 * 350);
  EXPECT_CONTAINS(Here.run("dwell report span.out").Out, "3 processes");
}

TEST_F(Record, HoldsThreadsAndChildrenThatCameAndWent) {
  const Profile Span = record("tt" + std::string(40, 'f'), "tff");
  EXPECT_EQ(Span.calls("serve"), 2);
  EXPECT_EQ(Span.calls("errand"), 40);
  EXPECT_LACKS(Span.Warnings, "missing");
  EXPECT_EQ(profileOf("--thread side span.out").calls("serve"), 2);
}

TEST_F(Record, HoldsChildrenThatStayAlsoAfterManyShortOnes) {
  const Profile Span = record("wdl", std::string(40, 'f'));
  EXPECT_EQ(Span.calls("errand"), 3);
  EXPECT_EQ(Span.calls("poll"), 3);
  EXPECT_LACKS(Span.Warnings, "missing");
}

TEST_F(Record, HoldsShortProgramsThatWereStartedByExec) {
  const Profile Span = record("ppe", "pe");
  EXPECT_EQ(Span.calls("errand"), 4);
  EXPECT_EQ(Span.calls("main"), 3);
}

TEST_F(Record, GoesOnThroughExecAndAChangeOfRights) {
  const Profile Span = record("susxss");
  EXPECT_EQ(Span.calls("serve"), 4);
  EXPECT_LACKS(Span.Warnings, "missing");
}

TEST_F(Record, SaysThatAResetCutItShort) {
  const Profile Span = record("srss");
  EXPECT_EQ(Span.calls("serve"), 2);
  EXPECT_CONTAINS(Span.Warnings, "dwell_reset");
}

TEST_F(Record, NamesChildrenThatWereKilled) {
  const Profile Span = record("kfk");
  EXPECT_EQ(Span.calls("errand"), 1);
  EXPECT_CONTAINS(Span.Warnings, "ended without a last dump");
  EXPECT_CONTAINS(Span.Warnings, "1 other process");
}

TEST_F(Record, EndsWithTheProgram) {
  whileServing(R"(dwell record $pid -o span.out --for 1h 2>log &
                  await log Recording; ./ask ssq; wait $!)");
  EXPECT_EQ(profileOf("span.out").calls("serve"), 2);
}

TEST_F(Record, EndsOnCtrlCAndNeverReplacesAnEarlierOne) {
  whileServing(R"(for signal in INT TERM; do
                    dwell record $pid 2>$signal &
                    await $signal 'until Ctrl-C'; ./ask sss
                    kill -$signal $!; wait $!
                  done
                  mv record.$pid.dwell first; mv record.$pid.2.dwell second)");
  EXPECT_EQ(profileOf("first").calls("serve"), 3);
  EXPECT_EQ(profileOf("second").calls("serve"), 3);
}

TEST_F(Record, TwoMayOverlap) {
  whileServing(R"(dwell record $pid -o first 2>log1 & first=$!
                  await log1 Recording; ./ask sf
                  dwell record $pid -o second 2>log2 & second=$!
                  await log2 Recording; ./ask ssff
                  kill $first; wait $first; ./ask ssssffff
                  kill $second; wait $second)");
  for (const char *Function : {"serve", "errand"}) {
    EXPECT_EQ(profileOf("first").calls(Function), 3);
    EXPECT_EQ(profileOf("second").calls(Function), 6);
  }
}

TEST_F(Record, ReachesTheProgramBelowAScript) {
  const Finished Run = whileServing("dwell record $pid -o span.out -- ./ask ss",
                                    "sh -c './app; true'");
  EXPECT_CONTAINS(Run.Err, "Recording 1 process below sh (pid ");
  EXPECT_EQ(profileOf("span.out").calls("serve"), 2);
}

TEST_F(Record, IsNotAddedToTheServersOwnDumps) {
  whileServing("./ask s; dwell record $pid -- ./ask ssf");
  const Profile Newest = profileOf("");
  EXPECT_EQ(Newest.calls("serve"), 3);
  EXPECT_EQ(Newest.calls("errand"), 1);
}

TEST_F(Record, TopShowsOnlyTheLastIntervalFromItsFirstTable) {
  const Finished Run = whileServing(R"(
      ./ask c
      while [ ! -e done ]; do ./ask sf; done &
      dwell top --pid $pid --count 2 --every 300ms
      touch done; wait $!)");
  const size_t Second = Run.Out.rfind("running  the last ");
  EXPECT_LT(Run.Out.find("running  the last "), Second);
  EXPECT_CONTAINS(Run.Out.substr(0, Second), "serve");
  EXPECT_CONTAINS(Run.Out.substr(Second), "errand");
  EXPECT_LACKS(Run.Out, "compute");
  EXPECT_LACKS(Run.Out, "warmUp");
  EXPECT_LACKS(Run.Out, "warning");
}

TEST_F(Record, TopEndsWithTheProgram) {
  whileServing(R"(dwell top --pid $pid --every 100ms >tables &
                  await tables running; ./ask q; wait $!)");
  EXPECT_CONTAINS(Here.read("tables"), "ended");
}

} // namespace
} // namespace dwell::test
