// In a build with no marks, a line has the time of the calls that it makes.

#include "test/e2e/samples/Helpers.h"

namespace dwell::test {
namespace {

TEST(LinesThatCall, HaveTheTimeOfProfiledCodeLibrariesAndWaits) {
  Scenario("samples/CallingLines.c")
      .onlyAt("-O2")
      .onlyUnder("auto")
      .check([](const Outcome &Run) {
        const Row Heavy = Run.sourceLine("heavy");
        const Row Light = Run.sourceLine("light");
        EXPECT_NEAR(Heavy.InclusiveCpu, 400, 90);
        EXPECT_NEAR(Heavy.InclusiveCpu + Light.InclusiveCpu,
                    Run.function("burn").InclusiveCpu, 15);
        EXPECT_LT(Heavy.SelfCpu, 20);
        EXPECT_GT(Run.sourceLine("format").InclusiveCpu, 120);
        EXPECT_GT(Run.sourceLine("sleep").Inclusive, 270);
        EXPECT_GT(Run.sourceLine("sleep").Inclusive,
                  Run.sourceLine("nap").Inclusive);
        EXPECT_GT(Run.sourceLine("nap").Inclusive, 35);
        EXPECT_NEAR(Run.sourceLine("all").InclusiveCpu,
                    Run.function("handle").InclusiveCpu, 20);
        EXPECT_EQ(Run.callsAt("/main/handle/burn"), 20);
      });
}

TEST(LinesThatCall, AreListedWithTheirCalleesAndInstructions) {
  Sandbox Here;
  Here.run(
      R"(dwell-cc -O2 -I"$SOURCE" "$SOURCE/test/e2e/programs/samples/CallingLines.c"
         ./a.out)");
  const std::string Lines = Here.run("dwell lines --metric cpu").Out;
  for (const char *Wanted :
       {"[all]  [handle]", "[heavy]  [burn]", "[format]  [snprintf"})
    EXPECT_CONTAINS(Lines, Wanted);
  EXPECT_CONTAINS(Here.run("dwell callers burn").Out, "at CallingLines.c:12");
  // Nothing else in `main` takes any time.
  Here.run("dwell lines --asm --match main | grep -E '[0-9] m?s .*<handle>'");
}

} // namespace
} // namespace dwell::test
