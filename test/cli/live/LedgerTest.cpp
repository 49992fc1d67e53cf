#include "cli/live/Ledger.h"

#include <gmock/gmock.h>

namespace dwell {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;
using testing::Pair;

constexpr auto Boundary = Ledger::Source::Boundary;
constexpr auto Between = Ledger::Source::Between;

Process dumpOf(uint64_t Pid, uint64_t StartedNs, uint64_t WrittenNs,
               const char *State = "requested") {
  Process P;
  P.Program = "app";
  P.Pid = Pid;
  P.StartedNs = StartedNs;
  P.WrittenNs = WrittenNs;
  P.State = State;
  return P;
}

/// The span starts at 100, with a process that has run since 1.
struct LedgerTest : testing::Test {
  Ledger Accounts{100};

  LedgerTest() {
    Accounts.add(dumpOf(7, 1, 101), "first", Boundary);
    Accounts.open();
  }
};

TEST_F(LedgerTest, TheEndOfOneSpanIsTheBaselineOfTheNext) {
  Accounts.add(dumpOf(7, 1, 201), "second", Boundary);
  Accounts.add(dumpOf(7, 1, 150), "stale", Between);
  Accounts.add(dumpOf(8, 120, 130, "exit"), "child", Between);
  const Span One = Accounts.close(200);
  EXPECT_THAT(One.Dumps, ElementsAre("second", "child"));
  EXPECT_THAT(One.Baselines, ElementsAre("first"));
  EXPECT_THAT(One.Spent, ElementsAre("stale", "first", "child"));
  EXPECT_THAT(One.Losses, IsEmpty());

  Accounts.add(dumpOf(7, 1, 250, "exit"), "last", Between);
  const Span Two = Accounts.close(300);
  EXPECT_THAT(Two.Dumps, ElementsAre("last"));
  EXPECT_THAT(Two.Baselines, ElementsAre("second"));
  EXPECT_EQ(Two.LengthNs, 100U);
}

TEST_F(LedgerTest, AnOldProcessThatAnswersLateNeverCountsWhole) {
  Accounts.add(dumpOf(7, 1, 201), "second", Boundary);
  Accounts.add(dumpOf(8, 2, 150), "late", Between);
  Accounts.add(dumpOf(8, 2, 201), "later", Boundary);
  Accounts.add(dumpOf(9, 3, 201), "only", Boundary);
  const Span One = Accounts.close(200);
  EXPECT_THAT(One.Baselines, Contains("late"));
  EXPECT_THAT(One.Dumps, Not(Contains("only")));
  EXPECT_THAT(One.Losses,
              ElementsAre(Pair(HasSubstr("at the start"),
                               ElementsAre("app (pid 8)", "app (pid 9)"))));
}

TEST_F(LedgerTest, AnAnswerJustAfterALastDumpIsNoLoss) {
  Accounts.add(dumpOf(7, 1, 150, "exec"), "last", Between);
  Accounts.add(dumpOf(7, 1, 151), "answer", Between);
  Accounts.add(dumpOf(8, 120, 151), "found first", Between);
  Accounts.add(dumpOf(8, 120, 150, "exec"), "found second", Between);
  Accounts.add(dumpOf(9, 120, 200, "exec"), "at the end", Between);
  Accounts.add(dumpOf(9, 120, 201), "boundary", Boundary);
  const Span One = Accounts.close(200);
  EXPECT_THAT(One.Dumps, ElementsAre("answer", "found first", "boundary"));
  EXPECT_THAT(One.Losses, IsEmpty());
  EXPECT_THAT(Accounts.close(300).Losses, IsEmpty());
}

TEST_F(LedgerTest, AProcessThatGoesOnAfterAFailedExecCanStillBeLost) {
  Accounts.add(dumpOf(7, 1, 150, "exec"), "failed", Between);
  Accounts.add(dumpOf(7, 1, 5'000'000'000), "answer", Between);
  EXPECT_THAT(Accounts.close(6'000'000'000).Losses,
              ElementsAre(Pair(HasSubstr("without a last dump"),
                               ElementsAre("app (pid 7)"))));
}

TEST_F(LedgerTest, EachLossIsNamedOnce) {
  Accounts.addBirth({8, 0});
  Accounts.addBirth({9, 0});
  Accounts.addLoss({9, 0}, "nine", "is stopped");
  EXPECT_THAT(Accounts.close(200).Losses,
              ElementsAre(Pair(HasSubstr("without a last dump"),
                               ElementsAre("pid 8", "app (pid 7)")),
                          Pair("is stopped", ElementsAre("nine"))));
  EXPECT_THAT(Accounts.close(300).Losses, IsEmpty());
}

TEST_F(LedgerTest, TakesOtherDumpsOnlyWhereTheyFillAGap) {
  EXPECT_TRUE(Accounts.lacks(dumpOf(7, 1, 150, "checkpoint")));
  EXPECT_TRUE(Accounts.lacks(dumpOf(8, 120, 130, "exit")));
  EXPECT_FALSE(Accounts.lacks(dumpOf(9, 50, 130, "exit")));
  Accounts.add(dumpOf(7, 1, 201), "second", Boundary);
  EXPECT_FALSE(Accounts.lacks(dumpOf(7, 1, 202, "exit")));
}

TEST_F(LedgerTest, AChildThatEndedIsInOneSpanOnly) {
  Accounts.add(dumpOf(8, 201, 202, "exit"), "child", Between);
  EXPECT_THAT(Accounts.close(200).Dumps, ElementsAre("child"));
  EXPECT_FALSE(Accounts.lacks(dumpOf(8, 201, 203, "exit")));
}

} // namespace
} // namespace dwell
