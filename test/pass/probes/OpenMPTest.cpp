#include "test/pass/Compiled.h"

namespace dwell::test {
namespace {

constexpr char Constructs[] = R"(
  void step(int);
  void solve(int n) {
  #pragma omp parallel if (n)
    {
      step(n);
  #pragma omp barrier
  #pragma omp task firstprivate(n)
      step(n);
    }
  #pragma omp parallel if (0)
    step(0);
  })";

TEST(OpenMP, EachConstructHasOneRowOfOneNameInEveryBuild) {
  for (const std::string Flags : {"-O0 -g0", "-O0 -g", "-O2 -g0", "-O2 -g"}) {
    SCOPED_TRACE(Flags);
    const Compiled Unit(Constructs, "-fopenmp " + Flags);
    // The first has a barrier, and gets another at its end.
    EXPECT_EQ(Unit.function("solve.omp_region.1").starts(), 3);
    EXPECT_EQ(Unit.function("solve.omp_region.2").starts(), 1);
    EXPECT_EQ(Unit.function("solve.omp_task.1").starts(), 1);
    EXPECT_EQ(Unit.sites().find("outlined"), std::string::npos);
    EXPECT_EQ(Unit.sites().find("privates"), std::string::npos);
    EXPECT_EQ(Unit.sites().find("entry"), std::string::npos);
  }
}

TEST(OpenMP, TheTaskIsTakenBeforeTheForkAndEnteredAroundTheBody) {
  const Compiled Unit(Constructs, "-fopenmp -O2");
  const std::string Holder = Unit.function("solve").Text;
  EXPECT_CONTAINS(Holder, "@__kmpc_fork_call");
  EXPECT_LT(Holder.find("@dwell_task_here"), Holder.find("@__kmpc_fork_call"));
  const Body Carrier = Unit.function("dwell.carrier");
  EXPECT_EQ(Carrier.count("@dwell_task_enter"), 1);
  EXPECT_EQ(Carrier.count("@solve.omp_"), 1);
  EXPECT_EQ(Carrier.count("@dwell_finish_call"), 1);
  EXPECT_EQ(Carrier.starts(), 0);
}

TEST(OpenMP, NoBarrierIsAddedToShippedCodeOrToARegionThatMayBeCancelled) {
  EXPECT_EQ(Compiled(Constructs, "-fopenmp -O2 --dwell-count=functions")
                .function("solve.omp_region.1")
                .count("@__kmpc_barrier"),
            1);
  const Compiled Cancelling(R"(
    void search(int found) {
    #pragma omp parallel
      {
    #pragma omp cancel parallel if (found)
      }
    })",
                            "-fopenmp -O2");
  EXPECT_LACKS(Cancelling.Module, "@__kmpc_barrier");
}

TEST(OpenMP, ATasksRecordGrowsByOneWord) {
  // libomp's part has 40 bytes, and the private variable pads it to 48.
  EXPECT_CONTAINS(
      Compiled(Constructs, "-fopenmp -O2").function("solve.omp_region.1").Text,
      "i32 1, i64 56, ");
}

TEST(OpenMP, AConstructIsSelectedAsItsFunctionIs) {
  auto StartsWith = [](const std::string &Rule) {
    return Compiled(Constructs, "-fopenmp -O2 " + Rule)
        .function("solve.omp_task.1")
        .starts();
  };
  EXPECT_EQ(StartsWith("--dwell-skip=solve"), 0);
  EXPECT_EQ(StartsWith("--dwell-only=solve"), 1);
}

} // namespace
} // namespace dwell::test
