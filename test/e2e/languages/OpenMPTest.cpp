// OpenMP's regions and tasks, whose threads its own library starts.

#include "test/support/Scenario.h"

namespace dwell::test {
namespace {

class OpenMP : public testing::Test {
  void SetUp() override {
    if (Sandbox().attempt("echo 'int main() {}' | clang -fopenmp -xc -").Status)
      SKIP_FOR_WANT_OF("this clang's OpenMP library");
  }
};

Scenario constructs(const std::string &Flags) {
  return Scenario("languages/OpenMPConstructs.cpp")
      .flags("-std=c++17 -fopenmp " + Flags)
      .run("OMP_WAIT_POLICY=passive ./app");
}

void expectPaths(const Outcome &Run) {
  const std::pair<const char *, int> Expected[] = {
      {"twoRegions/twoRegions() (parallel region 1)", 3},
      {"twoRegions/twoRegions() (parallel region 2)", 4},
      {"twoRegions/twoRegions() (parallel region 2)/leaf", 100},
      {"twoRegions/OpenMP fork and join barrier", 2},
      {"serialized/serialized() (parallel region 1)/leaf", 1},
      {"serialized/serialized() (parallel region 2)/leaf", 4},
      {"nested/nested() (parallel region 1)/nested() (parallel region 2)", 6},
      {"league/league() (teams region 1)/leaf", 1}};
  for (const auto &[Path, Calls] : Expected)
    EXPECT_EQ(Run.callsAt(std::string("/main/") + Path), Calls) << Path;

  const std::string Spawn = "/main/tasks/tasks() (parallel region 1)/spawn/";
  EXPECT_EQ(Run.callsAt(Spawn + "spawn(long&) (task 1)"), 20);
  EXPECT_EQ(Run.callsAt(Spawn + "spawn(long&) (task 2)/leaf"), 2);
  EXPECT_EQ(Run.callsAt(Spawn + "spawn(long&) (task 3)"), 50);
  EXPECT_EQ(Run.callsAt(Spawn + "OpenMP taskgroup"), 1);
  EXPECT_EQ(Run.calls("OpenMP taskwait"), 4180);
  EXPECT_EQ(Run.calls("OpenMP reduction barrier"), 4);
  // There are 8,360 recursive tasks.
  EXPECT_LT(Run.Contexts.size(), 100U);

  for (const Row &Each : Run.Functions)
    if (Each.Kind == "function") {
      EXPECT_EQ(Each.Name.find(".omp"), std::string::npos) << Each.Name;
    }
  // A task that a waiting thread runs is no part of the wait.
  for (const Context &Each : Run.Contexts)
    if (Each.Parent && Each.Calls) {
      const Row &Caller = Run.Functions[Run.Contexts[*Each.Parent].Function];
      EXPECT_NE(Caller.Name.rfind("OpenMP", 0), 0U) << Caller.Name;
    }
}

TEST_F(OpenMP, LosesNoCount) {
  Scenario("languages/OpenMP.c")
      .flags("-fopenmp")
      .check([](const Outcome &Run) { EXPECT_EQ(Run.calls("cell"), 100'000); });
}

TEST_F(OpenMP, ConstructsStandUnderTheirHoldersAndInTheirPhases) {
  constructs("-g").check([](const Outcome &Run) {
    expectPaths(Run);
    EXPECT_EQ(Run.function("twoRegions() (parallel region 1)").Line, 16);
    EXPECT_EQ(Run.function("serialized() (parallel region 1)").Line, 28);
    EXPECT_EQ(Run.function("spawn(long&) (task 1)").Line, 55);
    const std::string &Dump = Run.Dumps.at(0);
    EXPECT_EQ(Run.exported("--phase first " + Dump).calls("leaf"), 103);
    EXPECT_EQ(Run.exported("--phase spawning " + Dump).calls("leaf"), 122);
  });
}

TEST_F(OpenMP, NamesAreTheSameWithoutDebuggingInformation) {
  constructs("-g0").onlyUnder("auto").check(expectPaths);
}

TEST_F(OpenMP, WorksUnderLto) {
  for (const std::string Kind : {"thin", "full"})
    constructs("-fuse-ld=lld -flto=" + Kind)
        .onlyAt("-O2")
        .onlyUnder("auto")
        .check(expectPaths);
}

TEST_F(OpenMP, WorksWhereFunctionsAreOnlyCounted) {
  constructs("--dwell-count=functions")
      .onlyAt("-O2")
      .onlyUnder("precise")
      .check([](const Outcome &Run) {
        EXPECT_EQ(Run.calls("leaf"), 237);
        EXPECT_EQ(Run.calls("fib(int)"), 8361);
        EXPECT_EQ(Run.calls("spawn(long&) (task 3)"), 50);
        EXPECT_EQ(
            Run.exported("--phase first " + Run.Dumps.at(0)).calls("leaf"),
            103);
        // This level has no calls by path, so it compares times.
        const std::string Region = "twoRegions() (parallel region 2)";
        EXPECT_TRUE(Run.hasContext("twoRegions/" + Region));
        EXPECT_EQ(Run.inclusiveAt("twoRegions/" + Region),
                  Run.inclusiveAt(Region));
      });
}

TEST_F(OpenMP, WorkStandsUnderTheHolder) {
  constructs("--dwell-count=work")
      .onlyAt("-O2")
      .onlyUnder("auto")
      .check([](const Outcome &Run) {
        expectPaths(Run);
        EXPECT_GT(Run.function("leaf").Work, 0);
        EXPECT_EQ(Run.exported("--focus main " + Run.Dumps.at(0))
                      .function("leaf")
                      .Work,
                  Run.function("leaf").Work);
      });
}

TEST_F(OpenMP, TimeAtABarrierHasItsOwnRow) {
  Scenario("languages/OpenMPBarriers.c")
      .flags("-fopenmp")
      .onlyAt("-O2")
      .check([](const Outcome &Run) {
        for (const char *Path :
             {"atBarrier (parallel region 1)/OpenMP barrier",
              "afterLoop (parallel region 1)/OpenMP barrier",
              "atEnd (parallel region 1)/OpenMP barrier",
              "firstIsLast (parallel region 1)/OpenMP barrier"})
          EXPECT_GT(Run.inclusiveAt(Path), 20) << Path;
      });
}

} // namespace
} // namespace dwell::test
