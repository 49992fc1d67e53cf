// Samples divide a function's self time among lines, inlined functions, library
// functions and the kernel, in a build with no marks and no flags.

#include "test/e2e/samples/Helpers.h"

namespace dwell::test {
namespace {

Scenario inside(const std::string &Case) {
  return Scenario("samples/Inside.cpp")
      .onlyAt("-O2")
      .onlyUnder("auto")
      .run("./app " + Case);
}

TEST(Inside, SamplesFallOnTheLinesOfInlinedCode) {
  Scenario("samples/Inside.cpp")
      .run("./app inlining")
      .onlyUnder("tick")
      .check([](const Outcome &Run) {
        EXPECT_FALSE(Run.has("mill::sieve"));
        expectSamples(Run, "/main/inlining", 240);
        EXPECT_NEAR(Run.sampledOn("grind"), 180, 60);
        EXPECT_GT(Run.sampledOn("grind"), Run.sampledOn("sieve"));
      });
}

TEST(Inside, InlinedFunctionsGetRowsWithTheirWholeNames) {
  inside("inlining").readWith("--inside").check([](const Outcome &Run) {
    const Row Grind = Run.function("mill::Stone<int>::grind");
    EXPECT_EQ(Grind.Kind, "inlined");
    EXPECT_EQ(Grind.Calls, 0);
    EXPECT_CONTAINS(Grind.File, "/Inside.cpp");
    EXPECT_NEAR(Grind.InclusiveCpu, 180, 80);
    EXPECT_GT(Run.inclusiveAt("/main/inlining/mill::Stone<int>::grind"),
              Run.inclusiveAt("/main/inlining/mill::sieve"));
    EXPECT_LT(Run.function("inlining").SelfCpu, 60);
  });
}

TEST(Inside, RowsChangeNoInclusiveTime) {
  Sandbox Here;
  Here.run(
      R"(dwell-c++ -O2 -I"$SOURCE" "$SOURCE/test/e2e/programs/samples/Inside.cpp"
              ./a.out inlining)");
  const Row Whole = Here.profile().function("inlining");
  const Row Divided = Here.profile("--inside").function("inlining");
  EXPECT_LT(Divided.Self, Whole.Self);
  EXPECT_EQ(Divided.Inclusive, Whole.Inclusive);
  EXPECT_EQ(Divided.InclusiveCpu, Whole.InclusiveCpu);
}

TEST(Inside, AFunctionThatLibcPicksAtLoadTimeIsNamed) {
  inside("clearing").readWith("--inside").check([](const Outcome &Run) {
    double InMemset = 0;
    for (const Row &Each : Run.Functions)
      if (Each.Name.find("memset") != std::string::npos) {
        EXPECT_EQ(Each.Kind, "library");
        EXPECT_CONTAINS(Each.Module, "libc.so");
        InMemset += Each.SelfCpu;
      }
    EXPECT_GT(InMemset, Run.function("clearing").SelfCpu);
  });
}

TEST(Inside, TheKernelsWorkInASystemCallIsItsCallers) {
  inside("drawing").check([](const Outcome &Run) {
    EXPECT_GT(Run.sampledAt("drawing/pread", "[kernel] system call"),
              Run.sampledAt("drawing/pread") / 2);
  });
  inside("drawing").readWith("--inside").check([](const Outcome &Run) {
    EXPECT_EQ(Run.function("[kernel]").Kind, "library");
    EXPECT_GT(Run.function("[kernel]").SelfCpu,
              Run.function("pread").SelfCpu / 4);
  });
}

TEST(Inside, PageFaultsAreToldFromSystemCalls) {
  inside("faulting").check([](const Outcome &Run) {
    int Faults = 0;
    for (const Sample &Each : Run.Samples)
      if (Each.Module == "[kernel]" && Each.Innermost.Name.find("touch") == 0) {
        EXPECT_EQ(Each.Cause, "fault");
        ++Faults;
      }
    EXPECT_GT(Faults, 0);
  });
}

} // namespace
} // namespace dwell::test
