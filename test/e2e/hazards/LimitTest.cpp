// Programs that exceed the limits on contexts and names, or run out of memory.

#include "test/e2e/hazards/Comparison.h"

namespace dwell::test {
namespace {

TEST(Limits, PastTheContextLimitCallsStayExact) {
  Scenario("hazards/surroundings/ContextLimit.c")
      .run("DWELL_MAX_CONTEXTS=300 ./app")
      .check([](const Outcome &Run) {
        EXPECT_EQ(Run.calls("cellar"), 4096);
        EXPECT_EQ(Run.calls("east0"), 2048);
        EXPECT_EQ(Run.calls("west6"), 2048);
        EXPECT_EQ(Run.callsAt("west7/east6"), 1024);
        EXPECT_EQ(Run.callsAt("east0/cellar"), 2048);
        EXPECT_LT(Run.Contexts.size(), 600U);
        EXPECT_CONTAINS(Run.Warnings, "DWELL_MAX_CONTEXTS");
      });
}

TEST(ContextLimit, StopsMemoryFromGrowing) {
  const Comparison Program("hazards/surroundings/Surroundings.c");
  auto GrowthKiB = [&](const std::string &Limit) {
    return std::stoi(Program
                         .run("rm -f *.dwell; DWELL_MAX_CONTEXTS=" + Limit +
                              " ./app walkFourMazes")
                         .Out);
  };
  EXPECT_GT(GrowthKiB("1000000"), 4000);
  EXPECT_LT(GrowthKiB("1000"), 1000);
  EXPECT_EQ(Program.profile().calls("cellar"), 4 * 4096);
}

TEST(NoMemoryLeft, CostsOneLineAndKeepsWhatWasCounted) {
  Scenario("hazards/surroundings/Surroundings.c")
      .onlyAt("-O2")
      .run("./app runOutOfMemory")
      .check([](const Outcome &Run) {
        EXPECT_EQ(Run.Err, "dwell: memory ran out, so calls, phases or counts "
                           "are missing\n");
        EXPECT_CONTAINS(Run.Warnings, "memory ran out");
        EXPECT_EQ(Run.calls("work"), 100'000);
      });
}

TEST(Names, NullEmptyLongAndBrokenOnesSpoilNothing) {
  Scenario("hazards/surroundings/Names.c")
      .onlyAt("-O2")
      .onlyUnder("auto")
      .run("./app odd")
      .check([](const Outcome &Run) {
        EXPECT_EQ(Run.calls("work"), 100'000);
        EXPECT_EQ(Run.Phases.size(), 5U);
        EXPECT_EQ(Run.Counters.size(), 5U);
        EXPECT_EQ(Run.Counters.at("(null)"), 1);
        EXPECT_EQ(Run.Counters.at(""), 1);
        EXPECT_CONTAINS(Run.Warnings, "a name was cut");
        EXPECT_LACKS(Run.Warnings, "phase");
      });
}

TEST(Names, MadeWithoutBoundGoToOneRow) {
  Scenario("hazards/surroundings/Names.c")
      .onlyAt("-O2")
      .onlyUnder("auto")
      .run("./app endless")
      .check([](const Outcome &Run) {
        EXPECT_LT(std::stoi(Run.Out), 1000);
        EXPECT_EQ(Run.Counters.at("(other counters)"), 170'000 - 65'536);
        EXPECT_EQ(Run.phase("(other phases)").Calls, 170'000 - 16'384);
        EXPECT_CONTAINS(Run.Warnings, "(other counters)");
        EXPECT_CONTAINS(Run.Warnings, "(other phases)");
      });
}

} // namespace
} // namespace dwell::test
