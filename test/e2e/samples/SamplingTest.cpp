// Samples are taken in every thread and process, however the program is linked,
// and only while it is being recorded.

#include "test/e2e/samples/Helpers.h"

namespace dwell::test {
namespace {

Scenario sampling(const std::string &Command) {
  return withForeignCode("samples/Sampling.c").run(Command);
}

/// Each of these functions computes for 80 ms.
void expectSamplesInEveryThread(const Outcome &Run) {
  EXPECT_EQ(Run.Err, "");
  for (const char *Path : {"threading/before", "worker", "threading/after"})
    expectSamples(Run, Path, 80);
}

TEST(Sampling, GoesOnInEveryThreadUnderEveryClock) {
  sampling("./app threading").check(expectSamplesInEveryThread);
}

TEST(Sampling, WorksInStaticPrograms) {
  for (const char *Flags : {"-static", "-static-pie"})
    sampling("./app threading")
        .flags(Flags)
        .onlyUnder("auto")
        .check(expectSamplesInEveryThread);
}

// A sanitizer sets and frees alternate stacks past the stand-ins.
TEST(Sampling, IsOffUnderSanitizersAndSaysWhy) {
  for (const std::string Sanitizers : {"address,undefined", "thread"})
    sampling("ASAN_OPTIONS=detect_leaks=0 setarch -R ./app threading")
        .flags("-fsanitize=" + Sanitizers)
        .onlyUnder("auto")
        .check([](const Outcome &Run) {
          EXPECT_EQ(Run.Err, "");
          EXPECT_CONTAINS(Run.WhyNoSamples, "sanitizer");
          EXPECT_EQ(Run.calls("worker"), 1);
        });
}

TEST(Sampling, WorksAfterALauncherHasBlockedEverySignal) {
  sampling("./app launching").check([](const Outcome &Run) {
    expectSamples(Run, "after", 80);
  });
}

TEST(Sampling, AForkedChildTakesItsOwnAndInheritsNone) {
  sampling("./app forking").check([](const Outcome &Run) {
    EXPECT_EQ(Run.Dumps.size(), 2U);
    expectSamples(Run, "before", 80);
    expectSamples(Run, "after", 80);
    EXPECT_NEAR(Run.function("after").SelfCpu, 80, 40);
  });
}

TEST(Sampling, ReachesAThreadThatUnprofiledCodeMade) {
  sampling("./app calledBack").check([](const Outcome &Run) {
    expectSamples(Run, "/after", 80);
  });
}

TEST(Sampling, GoesOnAfterUnprofiledCodeMadeAThread) {
  sampling("./app besideForeignThread")
      .onlyUnder("auto")
      .check([](const Outcome &Run) {
        EXPECT_GT(Run.sampledAt("besideForeignThread"), 40);
      });
}

TEST(Sampling, ReachesALongThreadAfterManyShortOnes) {
  Scenario("hazards/threads/ShortThenLong.c")
      .onlyAt("-O2")
      .run("./app threads")
      .check([](const Outcome &Run) {
        EXPECT_EQ(Run.calls("errand"), 200);
        expectSamples(Run, "toil", 400);
      });
}

TEST(Sampling, LeavesOutAPause) {
  sampling("./app pausing").check([](const Outcome &Run) {
    expectSamples(Run, "pausing", 60);
    EXPECT_GT(Run.sampledOn("resumed"), Run.sampledAt("pausing") / 4);
    EXPECT_NEAR(Run.function("pausing").SelfCpu, 60, 30);
  });
}

TEST(Sampling, StartsAgainAtAReset) {
  sampling("./app resetting").check([](const Outcome &Run) {
    expectSamples(Run, "resetting", 60);
    EXPECT_NEAR(Run.function("resetting").SelfCpu, 60, 30);
  });
}

TEST(Sampling, CanBeTurnedOffAndCpuTimeRemains) {
  for (const std::string Setting : {"DWELL_SAMPLES=0", "DWELL_INTERVAL=0"})
    sampling(Setting + " ./app calledBack")
        .onlyUnder("precise")
        .check([&](const Outcome &Run) {
          EXPECT_TRUE(Run.Samples.empty());
          EXPECT_CONTAINS(Run.WhyNoSamples,
                          Setting.substr(0, Setting.find('=')));
          EXPECT_NEAR(Run.function("after").SelfCpu, 80, 40);
        });
}

} // namespace
} // namespace dwell::test
