// CPU time is told from waiting. These bounds hold on a busy machine, and
// CpuTruthTest.cpp has the close ones.

#include "test/e2e/samples/Helpers.h"

#include <sstream>

namespace dwell::test {
namespace {

/// Runs \p Work as first() and \p Wait as second(), for 40 ms at a time.
void expectCpuOnlyInFirst(const std::string &Work, const std::string &Wait) {
  withForeignCode("samples/KnownWaits.c")
      .run("./app " + Work + " 40000 " + Wait + " 40000 3 1")
      .readWith("--raw")
      .check([](const Outcome &Run) {
        double FirstWall = 0, FirstCpu = 0;
        std::istringstream(Run.Out) >> FirstWall >> FirstCpu;
        const Row First = Run.function("first"),
                  Second = Run.function("second");
        EXPECT_NEAR(First.InclusiveCpu, FirstCpu, FirstCpu / 2);
        EXPECT_LT(Second.InclusiveCpu, FirstCpu / 2);
        EXPECT_GT(Second.Inclusive, 60);
      });
}

TEST(Waits, InAnExternalAreNotCpuTime) {
  expectCpuOnlyInFirst("dense", "sleep");
}

TEST(Waits, InUnprofiledCodeAreNotCpuTime) {
  expectCpuOnlyInFirst("long", "foreign");
}

TEST(Waits, AreToldFromTheKernelsWork) {
  expectCpuOnlyInFirst("kernel", "sleep");
}

TEST(Waits, AfterABurstOfCallsAreNeitherLostNorInflated) {
  Scenario("samples/Naps.c")
      .onlyAt("-O2")
      .onlyUnder("auto")
      .check([](const Outcome &Run) {
        const Row Sleeps = Run.function("usleep");
        EXPECT_GE(Sleeps.Inclusive, 300 * 0.1);
        EXPECT_LE(Sleeps.Inclusive, 1.01 * std::stod(Run.Out));
      });
}

TEST(Waits, ForTheLastDumpAreNotTheProgramsOwn) {
  // The pipe has no reader until long after the program has called exit.
  Scenario("samples/Leaving.c")
      .onlyAt("-O2")
      .run(R"(rm -f pipe ended; mkfifo pipe
              DWELL_OUT=pipe ./app &
              until [ -e ended ]; do sleep 0.01; done
              sleep 0.4; cat pipe >app.dwell; wait $!)")
      .check([](const Outcome &Run) {
        EXPECT_EQ(Run.calls("leave"), 1);
        EXPECT_LT(Run.function("leave").Self, Run.function("rest").Inclusive);
      });
}

} // namespace
} // namespace dwell::test
