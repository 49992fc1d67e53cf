// Functions that are only counted, and whose time samples give.

#include "test/support/Scenario.h"

namespace dwell::test {
namespace {

Scenario briefPaths() { return Scenario("core/BriefPaths.c").onlyAt("-O2"); }

void expectExactCalls(const Outcome &Run) {
  const int64_t Batches = std::stol(Run.Out);
  EXPECT_EQ(Run.callsAt("/main/stir"), 64000 * Batches);
  EXPECT_EQ(Run.callsAt("/main/take"), 6400 * Batches);
  EXPECT_EQ(Run.callsAt("/main/take/refill"), 100 * Batches);
}

void expectTimeInTheLeaf(const Outcome &Run) {
  expectExactCalls(Run);
  EXPECT_GT(Run.function("stir").SelfCpu, Run.function("main").SelfCpu);
  const double InSnapshot = std::stod(Run.Out.substr(Run.Out.find(' ')));
  EXPECT_NEAR(InSnapshot / Run.function("stir").Self, 1, 0.03);
}

TEST(BriefPath, IsCountedInEachContextUnderEveryClock) {
  briefPaths().check(expectExactCalls);
}

TEST(BriefPath, GetsItsTimeFromSamplesEvenWithoutTheBinary) {
  briefPaths()
      .onlyUnder("auto")
      .run("./app && rm app")
      .check(expectTimeInTheLeaf);
}

TEST(BriefPath, GetsTheSameTimeInASnapshotOnASharedCore) {
  briefPaths()
      .onlyUnder("auto")
      .run("DWELL_OUT=rival " ON_ONE_CORE "./app >/dev/null & " ON_ONE_CORE
           "./app; wait $!")
      .check(expectTimeInTheLeaf);
}

TEST(BriefPath, GetsItsTimeInALibraryAndAfterAMerge) {
  briefPaths()
      .onlyUnder("auto")
      .build(R"($CC $OPT -fPIC -shared "$SRC" -o libapp.so
                $CC -L. -lapp -Wl,-rpath,"$PWD" -o app)")
      .run("DWELL_OUT=first ./app && dwell merge -o merged.dwell first")
      .check(expectTimeInTheLeaf);
}

TEST(BriefPath, GetsItsTimeWhereSlowPathsAreSplitOff) {
  briefPaths()
      .onlyUnder("auto")
      .build(R"($CC $OPT -fprofile-generate "$SRC" -o train
                DWELL_OUT=/dev/null LLVM_PROFILE_FILE=raw ./train
                $($PLAIN -print-prog-name=llvm-profdata) merge raw -o counts
                $CC $OPT -fprofile-use=counts -fsplit-machine-functions "$SRC" -o app
                nm app | grep 'stir\.cold')")
      .check(expectTimeInTheLeaf);
}

TEST(BriefPath, WithoutSamplesLeavesItsTimeToTheCallerAndIsMarkedRough) {
  briefPaths()
      .onlyUnder("auto")
      .run("DWELL_SAMPLES=0 ./app && dwell report --match stir >&2")
      .check([](const Outcome &Run) {
        expectExactCalls(Run);
        EXPECT_EQ(Run.function("stir").Self, 0);
        EXPECT_GT(Run.function("main").Self, 300);
        EXPECT_CONTAINS(Run.Err, "~0");
      });
}

} // namespace
} // namespace dwell::test
