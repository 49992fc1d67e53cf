// Work that runs later or elsewhere stands under the code that started it.

#include "test/support/Scenario.h"

namespace dwell::test {
namespace {

/// The queue's and the coroutine type's own functions have no rows.
Scenario withCoroutines(const std::string &Program) {
  return Scenario("tasks/" + Program)
      .flags("-std=c++20 '--dwell-skip=std::*' '--dwell-skip=*::*'");
}

void expectShapes(const Outcome &Run) {
  const std::pair<const char *, int> Paths[] = {
      {"/main/heavy/shared", 3},
      {"/main/heavy/shared/step", 6},
      {"/main/light", 2},
      {"/main/light/shared/step", 4},
      {"/main/startEager/eager/step", 2},
      {"/main/startEager/eager/shared/step", 2},
      {"/main/startEager/afterResumption", 1},
      {"/main/catcher/step", 1},
      {"/main/catcher/thrower/step", 1},
      {"/main/abandoned/step", 1},
      {"/main/declined/step", 2},
      {"/main/consume/generate", 1},
      {"/main/consume/generate/step", 7},
      {"/main/consume/afterResumption", 7},
      {"/main/catchFromResumption/afterResumption", 1},
      {"/main/aboveSkipped/shared/step", 2},
      {"descend/step", 201}};
  for (const auto &[Path, Calls] : Paths)
    EXPECT_EQ(Run.callsAt(Path), Calls) << Path;
  EXPECT_EQ(Run.callsAt("/resumeFirst/afterResumption"),
            Run.calls("resumeFirst"));
  EXPECT_EQ(Run.calls("descend"), 201);
  EXPECT_LT(Run.Contexts.size(), 80U);
  for (const Row &Each : Run.Functions)
    EXPECT_LACKS(Each.Name, "(.");
  EXPECT_EQ(Run.phase("declining").Calls, 1);
  EXPECT_EQ(Run.Warnings, "");
}

TEST(Coroutines, EachKindIsOneRowUnderItsCaller) {
  withCoroutines("Shapes.cpp").check([](const Outcome &Run) {
    expectShapes(Run);
    EXPECT_EQ(Run.exported("--phase declining .").calls("step"), 1);
  });
}

TEST(Coroutines, AreFollowedUnderLtoAndSanitizers) {
  for (const char *Flags : {"-fuse-ld=lld -flto=thin",
                            "-fuse-ld=lld -flto=full", "-fsanitize=address"}) {
    SCOPED_TRACE(Flags);
    withCoroutines("Shapes.cpp")
        .flags(Flags)
        .run("setarch -R ./app")
        .onlyAt("-O2")
        .onlyUnder("tick")
        .check(expectShapes);
  }
}

TEST(Coroutines, TakeTheirAllocationsAndWorkAlong) {
  withCoroutines("Shapes.cpp")
      .flags("--dwell-count=work --dwell-heap")
      .onlyUnder("auto")
      .check([](const Outcome &Run) {
        expectShapes(Run);
        const Row Step = Run.exported("--focus heavy .").function("step");
        EXPECT_EQ(Step.Allocs, 6);
        EXPECT_EQ(Step.Work * Run.calls("step"), 6 * Run.function("step").Work);
        EXPECT_GT(Run.workAt("heavy/shared"), Run.workAt("light/shared"));
      });
}

TEST(Coroutines, AreOneRowWhereFunctionsAreOnlyCounted) {
  withCoroutines("Shapes.cpp")
      .flags("--dwell-count=functions")
      .onlyUnder("auto")
      .check([](const Outcome &Run) {
        EXPECT_EQ(Run.calls("shared"), 7);
        EXPECT_EQ(Run.calls("step"), 229);
      });
}

TEST(Coroutines, AFrameThatIsElidedWithoutDwellIsElidedWithIt) {
  Sandbox Folder;
  Folder.run(R"(
      flags=(-std=c++20 -O2 -I"$SOURCE" -I"$PREFIX/include" -S "$SOURCE/test/e2e/programs/tasks/Shapes.cpp")
      clang++ "${flags[@]}" -o plain.s; dwell-c++ "${flags[@]}" -o profiled.s)");
  auto Allocates = [&](const std::string &File) {
    const std::string Code = Folder.read(File);
    const size_t Start = Code.find("\n_Z7consumev:");
    return Code.find("_Znwm", Start) < Code.find(".cfi_endproc", Start);
  };
  EXPECT_EQ(Allocates("profiled.s"), Allocates("plain.s"));
}

TEST(Coroutines, ASymmetricTransferStaysAJump) {
  withCoroutines("Transfers.cpp").onlyAt("-O2").check([](const Outcome &Run) {
    EXPECT_EQ(Run.callsAt("/main/outer/inner"), 1000000);
    EXPECT_EQ(Run.callsAt("/main/afterResumption"), 1);
  });
}

void expectRequests(const Outcome &Run) {
  EXPECT_EQ(Run.Warnings, "");
  EXPECT_EQ(Run.callsAt("/main/request/query/compute"), 6);
  EXPECT_EQ(Run.exported("--phase querying .").calls("compute"), 6);
  EXPECT_EQ(Run.phase("serving").Calls, 3);
  EXPECT_EQ(Run.phase("serving/querying").Calls, 3);
  EXPECT_EQ(Run.subject("b").Calls, 2);
  // Each is suspended while the others take their turns.
  EXPECT_GT(Run.function("request").Min, 14);
  EXPECT_GT(Run.phase("serving").Inclusive, 3 * 12);
  EXPECT_GT(Run.phase("waiting").Inclusive, 18);
  EXPECT_GT(Run.function("cancelled").Min, 18);
  EXPECT_LT(Run.function("cancelled").Inclusive,
            Run.function("cancelled").Min / 2);
  const std::vector<SlowCall> Calls = Run.slowest("request");
  ASSERT_EQ(Calls.size(), 3U);
  for (const SlowCall &Each : Calls)
    EXPECT_LT(Each.selfOf("compute"), Each.Duration - 10);
}

TEST(Coroutines, TheirPhasesAndDurationsLastThroughSuspensions) {
  withCoroutines("Requests.cpp")
      .onlyUnder("auto")
      .check([](const Outcome &Run) {
        expectRequests(Run);
        for (const SlowCall &Each : Run.slowest("request"))
          EXPECT_GT(Each.selfOf("compute"), 3.5);
      });
}

TEST(Coroutines, LeaveTheSchedulersPhaseAndTimedCallAlone) {
  withCoroutines("Requests.cpp")
      .run("./app here")
      .check([](const Outcome &Run) {
        expectRequests(Run);
        const Profile Scheduling = Run.exported("--phase scheduling .");
        EXPECT_EQ(Scheduling.calls("housekeeping"), 9);
        EXPECT_FALSE(Scheduling.has("compute"));
        EXPECT_GT(Run.function("runHere").Min, 18 + 12);
      });
}

TEST(Coroutines, MayBeResumedBeforeTheyHaveBeenLeft) {
  withCoroutines("Racing.cpp").onlyAt("-O2").check([](const Outcome &Run) {
    EXPECT_EQ(Run.callsAt("/main/request/step"), 3 * 20000);
    EXPECT_EQ(Run.callsAt("/main/request/background/step"), 4 * 20000);
    EXPECT_EQ(Run.phase("serving").Calls, 20000);
    EXPECT_EQ(Run.timedCalls(), 20000);
    EXPECT_EQ(Run.Warnings, "");
  });
}

TEST(Carry, WorkStandsWhereItWasHandedOverAndStaysBounded) {
  Scenario("tasks/Pool.cpp")
      .flags("-std=c++17 '--dwell-skip=std::*'")
      .check([](const Outcome &Run) {
        EXPECT_EQ(Run.callsAt("/main/upload/job"), 30);
        EXPECT_EQ(Run.callsAt("/main/browse/job"), 10);
        EXPECT_EQ(Run.callsAt("/main/postFailure/fail/job"), 1);
        EXPECT_EQ(Run.callsAt("/work/between"), 41 + 199999);
        EXPECT_EQ(Run.exported("--phase uploading .").calls("job"), 30);
        const Profile Working = Run.exported("--phase working .");
        EXPECT_EQ(Working.calls("between"), 41 + 199999);
        EXPECT_FALSE(Working.has("job"));

        EXPECT_EQ(Run.calls("again"), 200000);
        EXPECT_EQ(Run.phase("round").Calls, 200000);
        EXPECT_LT(Run.Contexts.size(), 50U);

        EXPECT_EQ(Run.callsAt("/main/jumps/origin/job"), 1);
        EXPECT_EQ(Run.callsAt("/main/jumps/between"), 2);
        EXPECT_FALSE(Run.exported("--phase origin .").has("between"));
        EXPECT_EQ(Run.Warnings, "");
      });
}

TEST(Carry, NeedsNoLibraryWhenDisabled) {
  EXPECT_EQ(
      Sandbox()
          .attempt(
              R"(clang++ -std=c++17 -DDWELL_DISABLE -I"$SOURCE" -I"$PREFIX/include" \
                "$SOURCE/test/e2e/programs/tasks/Pool.cpp" -o app && ./app)")
          .Status,
      0);
}

} // namespace
} // namespace dwell::test
