// A program that is being sampled behaves as its plain build does.

#include "test/e2e/hazards/Comparison.h"

namespace dwell::test {
namespace {

/// Each case computes for 80 ms in \p Function, and must have been sampled
/// there. Otherwise it would pass for want of anything to notice.
void expectUnnoticed(const std::string &Program, const std::string &Case,
                     const std::string &Function) {
  Comparison("samples/" + Program).check(Case, [&](const Profile &Run) {
    EXPECT_GT(Run.sampledAt(Function), 0);
    EXPECT_LACKS(Run.Warnings, "samples");
  });
}

class Unnoticed : public testing::TestWithParam<const char *> {};

TEST_P(Unnoticed, WhileSampled) {
  expectUnnoticed("Unnoticed.c", GetParam(), GetParam());
}

INSTANTIATE_TEST_SUITE_P(Samples, Unnoticed,
                         testing::Values("waiting", "catching", "blocking",
                                         "listingDescriptors", "ownTimers"),
                         [](const auto &Case) { return Case.param; });

TEST(Samples, LetLibcChangeEveryThreadsGroup) {
  expectUnnoticed("Unnoticed.c", "changingGroup", "member");
}

TEST(Samples, AreNeverPendingAcrossExec) {
  Comparison("samples/Unnoticed.c").check("execing", [](const Profile &Run) {
    EXPECT_EQ(Run.calls("execing"), 41);
    EXPECT_EQ(Run.WhyNoSamples, "");
  });
}

TEST(Samples, NeedNoRoomOnAThreadsStack) {
  expectUnnoticed("SmallStacks.c", "onThread", "atTheBrink");
}

TEST(Samples, NeedNoRoomOnAFibersStack) {
  expectUnnoticed("SmallStacks.c", "onFiber", "atTheBrink");
}

class ProgramsSignalStack : public testing::TestWithParam<const char *> {};

TEST_P(ProgramsSignalStack, ServesItsHandlersAndNoSample) {
  expectUnnoticed("SignalStacks.c", GetParam(), "compute");
}

INSTANTIATE_TEST_SUITE_P(Samples, ProgramsSignalStack,
                         testing::Values("shared", "freed", "bySystemCall",
                                         "handlers", "jumping", "changing",
                                         "computingInHandler", "withoutOne"),
                         [](const auto &Case) { return Case.param; });

TEST(Samples, SpareAHandlerThatGoesToAThirdStackAndComesBack) {
  Comparison("samples/SignalStacks.c")
      .check("movingAway", [](const Profile &Run) {
        EXPECT_EQ(Run.calls("computeElsewhere"), 2);
        EXPECT_GT(Run.sampledAt("compute"), 0);
      });
}

TEST(Samples, StopWithAWarningForASignalStackThatDisarmsItself) {
  Comparison("samples/SignalStacks.c")
      .check("disarming", [](const Profile &Run) {
        EXPECT_CONTAINS(Run.Warnings, "SS_AUTODISARM");
        EXPECT_GT(Run.function("compute").SelfCpu, 40);
      });
}

TEST(Samples, NeedNoRoomOnTheProgramsSignalStack) {
  expectUnnoticed("SmallStacks.c", "smallSignalStack", "withSignalStack");
}

TEST(Samples, SurviveAWrapperOfSigaltstack) {
  Scenario("samples/SmallStacks.c")
      .onlyAt("-O2")
      .build(R"(clang -I"$SOURCE" -c "${SRC%/*}/SlowSigaltstack.c"
                $CC $OPT "$SRC" SlowSigaltstack.o -o app)")
      .run("$RUN ./app smallSignalStack")
      .check([](const Outcome &Run) {
        EXPECT_GT(Run.sampledAt("withSignalStack"), 0);
        EXPECT_EQ(Run.calls("withSignalStack"), 1);
      });
}

TEST(Samples, LetTheStackInUseBecomeTheSignalStack) {
  expectUnnoticed("SmallStacks.c", "signalStackInUse", "signalStackInUse");
}

TEST(Samples, GoOnIfTheKernelRefusesASignalStack) {
  expectUnnoticed("SmallStacks.c", "refusedSignalStacks",
                  "refusedSignalStacks");
}

TEST(Samples, LeaveTheProgramItsShareOfTimers) {
  // The limit is on all of a user's processes, other tests included. A user
  // namespace has a count of its own.
  if (Sandbox().attempt("unshare --user true").Status)
    GTEST_SKIP() << "user namespaces are not allowed here";
  Scenario("samples/Unnoticed.c")
      .onlyAt("-O2")
      .run("unshare --user prlimit --sigpending=32 ./app crowding")
      .check([](const Outcome &Run) {
        EXPECT_CONTAINS(Run.Warnings, "ulimit -i");
        EXPECT_EQ(Run.calls("attendee"), 48);
      });
  Scenario("samples/Unnoticed.c")
      .onlyAt("-O2")
      .onlyUnder("auto")
      .run("unshare --user prlimit --sigpending=32 ./app pooling")
      .check([](const Outcome &Run) {
        EXPECT_CONTAINS(Run.Warnings, "ulimit -i");
        EXPECT_EQ(Run.calls("pooled"), 48);
      });
}

} // namespace
} // namespace dwell::test
