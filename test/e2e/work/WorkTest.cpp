// Work is exact, so these tests hold under every clock and any load.

#include "test/support/Scenario.h"

namespace dwell::test {
namespace {

Scenario countingWork(const std::string &Program) {
  return Scenario(Program).flags("--dwell-count=work");
}

double ratio(int64_t A, int64_t B) {
  return static_cast<double>(A) / static_cast<double>(B);
}

TEST(Work, FollowsTheTripsOfLoopsByContextAndLine) {
  countingWork("work/Loops.cpp").check([](const Outcome &Run) {
    const int64_t Once = Run.workAt("once/climb");
    EXPECT_NEAR(ratio(Run.workAt("sevenTimes/climb"), Once), 7, 0.01);
    EXPECT_NEAR(ratio(Run.workAt("interrupted/climb"), Once), 0.25, 0.02);
    EXPECT_NEAR(
        ratio(Run.sourceLine("long").Work, Run.sourceLine("short").Work), 4,
        0.9);
    EXPECT_EQ(Run.sourceLine("calls").Calls, 500);
    EXPECT_GT(Run.function("search").InclusiveWork, 100000);
    int64_t ByFunction = 0, ByLine = 0;
    for (const Row &Each : Run.Functions)
      ByFunction += Each.Work;
    for (const Row &Each : Run.SourceLines)
      if (Each.File == Run.sourceLine("calls").File)
        ByLine += Each.Work;
    EXPECT_EQ(ByFunction, Run.function("main").InclusiveWork);
    // Code from system headers has no line of the program's unless it is
    // inlined.
    EXPECT_LE(ByLine, ByFunction);
    EXPECT_GT(ByLine, ByFunction * 3 / 4);
  });
}

TEST(Work, GrowsWithTheBytesThatALibraryGoesThrough) {
  countingWork("work/Sizes.c")
      .onlyUnder("auto")
      .run("DWELL_OUT=small $RUN ./app 8001; $RUN ./app 88001")
      .check([](const Outcome &Run) {
        const Profile Small = Run.exported("small");
        auto GrowthOf = [&](const char *Name) {
          return Run.function(Name).Work - Small.function(Name).Work;
        };
        for (const char *Name :
             {"copies", "fills", "measures", "copiesText", "appends",
              "compares", "comparesSome", "findsNothing", "findsByte"})
          EXPECT_EQ(GrowthOf(Name), 10000) << Name;
        for (const char *Name : {"differsAtOnce", "findsAtOnce"})
          EXPECT_EQ(GrowthOf(Name), 0) << Name;
      });
}

TEST(Work, GoesToTheRowThatIsCurrent) {
  countingWork("work/Marks.c").onlyAt("-O1").check([](const Outcome &Run) {
    const int64_t Unit = Run.function("plain").Work;
    int Units = 1;
    // The loops' code may differ by an instruction.
    for (const char *Name : {"kept", "timed", "external", "script", "host"}) {
      ++Units;
      EXPECT_NEAR(ratio(Run.function(Name).Work, Units * Unit), 1, 0.3) << Name;
    }
    EXPECT_FALSE(Run.has("skipped"));
  });
}

/// It is 0 for a line that has no row.
int64_t callsOn(const Profile &Measured, const std::string &Tag) {
  return Measured.hasSourceLine(Tag) ? Measured.sourceLine(Tag).Calls : 0;
}

struct Event {
  const char *Name;
  int64_t Before, After;
};

TEST(Work, IsExactInAFunctionThatWasOpenAtAnEvent) {
  static constexpr Event Events[] = {
      {"nothing", 300, 7000}, {"threads", 200 * 300L, 200 * 7000L},
      {"exit", 300, 0},       {"pthread_exit", 300, 0},
      {"pause", 300, 0},      {"resume", 0, 7000},
      {"reset", 0, 7000},     {"phase", 300, 7000},
      {"fork", 300, 7000},    {"fiber", 300, 7000},
      {"blocked", 300, 0}};
  std::string Script;
  for (const Event &Each : Events)
    Script += std::string("DWELL_OUT=") + Each.Name + "/%p.dwell $RUN ./app " +
              Each.Name + " &&\n";
  countingWork("work/Events.c")
      .run(Script + "true")
      .check([](const Outcome &Run) {
        for (const auto &[Name, Before, After] : Events) {
          const Profile One = Run.exported(Name);
          EXPECT_EQ(callsOn(One, "before"), Before) << Name;
          EXPECT_EQ(callsOn(One, "after"), After) << Name;
          EXPECT_LACKS(One.Warnings, "work") << Name;
        }
        const Profile Later = Run.exported("--phase later phase");
        EXPECT_EQ(callsOn(Later, "before"), 0);
        EXPECT_EQ(callsOn(Later, "after"), 7000);

        auto WorkIn = [&](const char *Name) {
          return Run.exported(Name).function("around").Work;
        };
        const int64_t Whole = WorkIn("nothing");
        EXPECT_EQ(WorkIn("threads"), 200 * Whole);
        EXPECT_EQ(WorkIn("pause") + WorkIn("resume"), Whole);
        EXPECT_EQ(WorkIn("exit") + WorkIn("reset"), Whole);
        EXPECT_EQ(WorkIn("fork"), Whole);
      });
}

} // namespace
} // namespace dwell::test
