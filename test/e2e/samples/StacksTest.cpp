// What the stacks of samples and of waits say of paths and lines.

#include "test/e2e/samples/Helpers.h"

namespace dwell::test {
namespace {

Scenario stacks(const std::string &Case) {
  return withForeignCode("samples/Stacks.c")
      .onlyUnder("auto")
      .run("./app " + Case);
}

double cpuOn(const Profile &Run, const std::string &Tag) {
  return Run.sourceLine(Tag).InclusiveCpu;
}

TEST(Stacks, InsideRowsNestFromTheFunctionThatWasCalled) {
  stacks("nesting").readWith("--inside").check([](const Outcome &Run) {
    EXPECT_NEAR(Run.inclusiveAt("/main/nesting/foreignEncode/crunch"), 160, 50);
    EXPECT_NEAR(Run.inclusiveAt("/main/nesting/foreignDecode/crunch"), 40, 30);
    EXPECT_GT(cpuOn(Run, "encode"), 2 * cpuOn(Run, "decode"));
    EXPECT_FALSE(Run.has("[cut short]"));
  });
}

TEST(Stacks, ALineCountsOnceUnderDeepRecursion) {
  stacks("deep").check([](const Outcome &Run) {
    EXPECT_NEAR(cpuOn(Run, "down"), 150, 45);
    EXPECT_NEAR(cpuOn(Run, "bottom"), cpuOn(Run, "down"), 20);
    EXPECT_NEAR(cpuOn(Run, "bottom") + cpuOn(Run, "top"),
                Run.function("burn").InclusiveCpu, 1);
    EXPECT_NEAR(cpuOn(Run, "deep"), Run.function("deep").InclusiveCpu, 1);
  });
}

TEST(Stacks, ALineHasWhatALibraryCallsBack) {
  stacks("throughForeignCode").check([](const Outcome &Run) {
    EXPECT_NEAR(cpuOn(Run, "callback"), Run.function("callBack").InclusiveCpu,
                10);
  });
}

TEST(Stacks, MarkedFunctionsHaveLinesWhetherOrNotTheyAreInlined) {
  for (const auto &[Case, Mark, Call] :
       {std::tuple("keeping", "kept", "keeps"), {"timing", "timed", "times"}})
    stacks(Case).check(
        [Mark = std::string(Mark), Call = Call](const Outcome &Run) {
          EXPECT_NEAR(cpuOn(Run, Mark + " own"), 80, 15);
          EXPECT_NEAR(cpuOn(Run, Mark + " call"), 80, 15);
          EXPECT_NEAR(cpuOn(Run, Call), Run.function(Mark).InclusiveCpu, 15);
        });
}

TEST(Stacks, ACallingLineLiesInThePhaseThatItsCalleeBegan) {
  stacks("phases").readWith("--phase save").check([](const Outcome &Run) {
    EXPECT_NEAR(cpuOn(Run, "save"), Run.function("burn").InclusiveCpu, 10);
    EXPECT_ANY_THROW(Run.sourceLine("load"));
  });
}

TEST(Stacks, TwoWaitsOnOneConditionAreToldApart) {
  stacks("conditions").check([](const Outcome &Run) {
    const double First = Run.sourceLine("first").Inclusive,
                 Second = Run.sourceLine("second").Inclusive;
    EXPECT_GT(First, 30);
    EXPECT_GT(Second, 150);
    EXPECT_NEAR(First + Second, Run.function("pthread_cond_wait").Inclusive,
                First / 2);
  });
}

TEST(Stacks, ShortWaitsAreSampledInProportion) {
  stacks("shortWaits").check([](const Outcome &Run) {
    EXPECT_GT(Run.sourceLine("longer").Inclusive,
              Run.function("usleep").Inclusive / 2);
  });
}

TEST(Stacks, AWaitThatHasNotEndedIsNotChargedToOthers) {
  for (const std::string Level : {"paths", "functions"})
    stacks("openWaits")
        .build(R"($PLAIN $OPT -c "$PROGRAMS/samples/Foreign.c"
                  $CC $OPT "$SRC" Foreign.o -o app --dwell-count=)" +
               Level)
        .check([](const Outcome &Run) {
          const auto WaitOn = [](const Profile &Any, const char *Tag) {
            return Any.sourceLine(Tag).Inclusive;
          };
          EXPECT_LT(WaitOn(Run, "before") + WaitOn(Run, "after"),
                    0.75 * Run.function("usleep").Inclusive);
          EXPECT_GT(WaitOn(Run, "before"), 280);
          const Profile Span = Run.exported("--since early app.*.dwell");
          EXPECT_LT(WaitOn(Span, "before") + WaitOn(Span, "after"),
                    Span.function("usleep").Inclusive / 2);
        });
}

TEST(Stacks, ThreadsThatHaveEndedKeepTheirCallingLines) {
  stacks("threads").check([](const Outcome &Run) {
    EXPECT_NEAR(cpuOn(Run, "worker"), Run.function("burn").InclusiveCpu, 1);
  });
}

TEST(Stacks, ThreadsThatAreFirstSampledTogetherKnowTheirFunctions) {
  Scenario("samples/FirstSamples.c")
      .onlyAt("-O2")
      .onlyUnder("auto")
      .run("for run in $(seq 20); do ./app; done")
      .check([](const Outcome &Run) {
        EXPECT_NEAR(cpuOn(Run, "worker"), Run.function("burn").InclusiveCpu, 1);
      });
}

} // namespace
} // namespace dwell::test
