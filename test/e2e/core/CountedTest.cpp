// The level `functions`: calls are exact by function, and samples give the
// paths.

#include "test/support/Scenario.h"

namespace dwell::test {
namespace {

Scenario counted(const std::string &Case) {
  return Scenario("core/Counted.cpp")
      .flags("-std=c++17 --dwell-count=functions")
      .run("./app " + Case);
}

Scenario sampled(const std::string &Case) {
  return counted(Case).onlyAt("-O2").onlyUnder("auto");
}

double unplacedCpuOf(const Profile &Run) {
  double Sum = 0;
  for (const Row &Each : Run.functions("(unknown path)"))
    Sum += Each.SelfCpu;
  return Sum;
}

TEST(Counted, CallsAreExactByThreadProcessAndPhase) {
  counted("counts").check([](const Outcome &Run) {
    EXPECT_EQ(Run.calls("tiny"), 401'007);
    EXPECT_EQ(Run.calls("countMany"), 4);
    EXPECT_EQ(Run.calls("main"), 1);
    EXPECT_EQ(Run.calls("pthread_join"), 4);
    EXPECT_EQ(Run.exported("--phase serve .").calls("tiny"), 7);
  });
}

TEST(Counted, SamplesGiveThePathsTheirTimeEvenWithoutTheBinary) {
  sampled("times && rm app").check([](const Outcome &Run) {
    EXPECT_NEAR(Run.function("burn").SelfCpu, 300, 60);
    EXPECT_NEAR(Run.function("heavy").InclusiveCpu, 200, 50);
    EXPECT_GT(Run.inclusiveAt("/main/times/heavy/burn"),
              Run.inclusiveAt("/main/times/light/burn"));
    EXPECT_GT(Run.inclusiveAt("/main/times/rest/usleep"), 120);
    EXPECT_GT(Run.inclusiveAt("/main/times/rest/usleep"),
              Run.inclusiveAt("/main/times/nap/usleep"));
    EXPECT_LT(unplacedCpuOf(Run), 10);
    EXPECT_NEAR(std::stod(Run.Out) / Run.function("rest").Inclusive, 1, 0.03);
    EXPECT_NEAR(Run.exported("--phase serve .").function("burn").SelfCpu, 250,
                50);
    EXPECT_EQ(Run.slowest("heavy").size(), 5U);
    EXPECT_GT(Run.slowest("heavy").front().selfOf("burn"), 20);
  });
}

TEST(Counted, NoViewShowsCallsThatWereNotCounted) {
  sampled("times").check([](const Outcome &Run) {
    const auto Output = [&](const std::string &Command) {
      return Run.Folder->run(Command).Out;
    };
    EXPECT_EQ(Run.calls("burn"), 11);
    // So a script can add up the calls of all functions.
    EXPECT_EQ(Run.calls("(unknown path)"), 0);
    EXPECT_EQ(Run.callsAt("/main/times/heavy/burn"), Uncounted);
    EXPECT_EQ(Run.exported("--focus light .").calls("burn"), Uncounted);
    EXPECT_CONTAINS(Output("dwell tree"), "need the default level");
    // Only the function and its unknown path have a figure without a unit.
    EXPECT_EQ(Output("dwell callers light --metric calls | "
                     "grep -cE ' [0-9]+ +[(a-z]+[^ ]* +(path|Counted)'"),
              "2\n");
    // The only count among the callers is that of the unknown path.
    EXPECT_EQ(
        Output("dwell export --format folded --metric calls | grep burn | "
               "grep -vc 'unknown path' || true"),
        "0\n");
    Output(
        "dwell merge -o merged . && dwell diff merged merged --fail-calls 0");
    EXPECT_CONTAINS(
        Output("dwell diff merged merged --fail-calls 0 --focus light 2>&1 || "
               "[ $? = 2 ]"),
        "cannot follow --focus");
    EXPECT_NEAR(Run.exported("merged").function("rest").Inclusive,
                Run.function("rest").Inclusive, 0.01);
  });
}

TEST(Counted, WithoutSamplesTheTimeIsSaidToHaveNoPath) {
  sampled("").run("DWELL_SAMPLES=0 ./app throws").check([](const Outcome &Run) {
    EXPECT_EQ(Run.calls("burn"), 2);
    EXPECT_GT(unplacedCpuOf(Run), 80);
    EXPECT_CONTAINS(Run.Folder->run("dwell report").Out, "No samples");
  });
}

TEST(Counted, CallbacksStandBelowTheirExternal) {
  sampled("callsBack").check([](const Outcome &Run) {
    EXPECT_EQ(Run.calls("compare"), 3);
    EXPECT_NEAR(Run.function("compare").InclusiveCpu, 150, 40);
    EXPECT_GT(Run.function("callsBack").Inclusive, 110);
    EXPECT_GT(Run.functionsStartingWith("qsort").at(0).InclusiveCpu, 110);
  });
}

TEST(Counted, AnExceptionEndsTheExternalThatThrewIt) {
  sampled("throws").check([](const Outcome &Run) {
    EXPECT_LT(Run.function("refuse").InclusiveCpu, 20);
    EXPECT_GT(Run.inclusiveAt("/main/throws/burn"), 60);
  });
}

TEST(Counted, OneThreadDoesNotGetTheTimeThatOthersHadNoCore) {
  sampled("").run(ON_ONE_CORE "./app crowd").check([](const Outcome &Run) {
    // Its own thread ran it alone, but for the machine's other work.
    const Row Alone = Run.function("light"), Crowded = Run.function("jostle");
    EXPECT_LT(Alone.Inclusive / Alone.InclusiveCpu,
              0.75 * Crowded.Inclusive / Crowded.InclusiveCpu);
  });
}

TEST(Counted, TheHolderOfALockIsNamed) {
  sampled("locks").check([](const Outcome &Run) {
    EXPECT_GT(Run.function("hold").Blocking, 40);
    EXPECT_GT(Run.inclusiveAt("/contend/hold/pthread_mutex_lock"), 40);
  });
}

TEST(Counted, FilesOfBothLevelsLinkAndSiblingCallsStayJumps) {
  Sandbox Here;
  Here.write(
      "even.c",
      "long odd(long); long even(long n) { return n ? odd(n - 1) : 1; }");
  Here.write(
      "odd.c",
      "long even(long); long odd(long n) { return n ? even(n - 1) : 0; }");
  Here.write("app.c", R"(long even(long);
      __attribute__((noinline)) long check(long n) { return even(n) + even(2); }
      int main(void) { return check(20000000) + check(4) != 4; })");
  Here.run(R"sh($(dwell config --cc --cflags --count functions) -O2 -c even.c
      dwell-cc -O2 --dwell-count=functions -c odd.c
      dwell-cc -O2 app.c even.o odd.o
      ulimit -s 1024 && ./a.out)sh");
  const Profile Got = Here.profile();
  EXPECT_EQ(Got.calls("even"), 10'000'008);
  EXPECT_EQ(Got.calls("odd"), 10'000'004);
  EXPECT_EQ(Got.callsAt("/main/check"), 2);
}

} // namespace
} // namespace dwell::test
