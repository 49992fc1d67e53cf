// The test plays both the ticking thread and the helper, with literal times.

#include "rt/sampling/Ticker.h"

#include "test/rt/Fixtures.h"
#include "test/rt/Units.h"

#include <functional>

namespace dwell {
namespace {

/// What the kernel says of the thread.
struct {
  LookTable::Kind State;
  uint64_t CpuNs;
} Present;
/// It is called before each answer, so that the thread can act during a tick.
std::function<void()> BeforeAnswer;

const Ticker::Questions OfPresent = {
    [](int) {
      BeforeAnswer();
      return Present.CpuNs += Present.State == LookTable::Running;
    },
    [](int) {
      BeforeAnswer();
      return Present.State == LookTable::Blocked;
    }};

struct Ticking : testing::Test {
  Ticker Beat = {};
  Thread Busy = {};
  ThreadLocals Words = {};
  uint64_t Now = Clock::now();

  void SetUp() override {
    Present = {LookTable::Running, 0};
    BeforeAnswer = [] {};
    Busy.Time.start(Now, 0);
    Words.Latch.store(latch::open());
    Busy.Link.share(Words);
    Busy.Time.startTicking();
    Beat.enlist(Busy);
  }
  Row &enter(const char *Symbol) {
    CallTree &Tree = Busy.Measured.Tree;
    Row &Called = *Tree.child(Tree.root(), site(Symbol));
    Words.Current.store(Busy.Windows.entryOf(Called));
    return Called;
  }
  /// Each tick comes a millisecond after the one before.
  void tick(uint32_t Times = 1, bool IsLast = false) {
    for (; Times; --Times) {
      Present.CpuNs += Present.State == LookTable::Running ? Ms : 0;
      Beat.tickAll({Now, Now - Clock::toCycles(Ms, Now), 2 * Ms}, IsLast,
                   OfPresent);
    }
  }
  static uint64_t ticksIn(const Row &Any,
                          RowLooks::Weight Which = RowLooks::RunningNs) {
    const RowLooks *Entry = Any.Looks.load();
    return Entry ? ((*Entry)[Which] + Ms / 2) / Ms : 0;
  }
};

TEST_F(Ticking, EachTickNotesTheCurrentRowAndWhetherItCouldRun) {
  const Row &First = enter("first");
  tick(3);
  const Row &Second = enter("second");
  Beat.enlist(Busy);
  Present.State = LookTable::Blocked;
  tick();
  EXPECT_EQ(ticksIn(First), 3U);
  EXPECT_EQ(ticksIn(Second), 0U);
  EXPECT_EQ(ticksIn(Second, RowLooks::BlockedNs), 1U);
  EXPECT_EQ(Words.Latch.load(), latch::open());
}

TEST_F(Ticking, AThreadThatBlocksDuringATickIsNotBlockedWhereItWasBefore) {
  for (const LookTable::Kind Before : {LookTable::Running, LookTable::Ready})
    for (int Answers = 0; Answers < 4; ++Answers) {
      const Row &Computing = enter("compute");
      Present.State = Before;
      BeforeAnswer = [&, Left = Answers]() mutable {
        if (Left-- == 0) {
          enter("sleep");
          Present = {LookTable::Blocked, Present.CpuNs + 1};
        }
      };
      tick();
      EXPECT_EQ(ticksIn(Computing, RowLooks::BlockedNs), 0U) << Answers;
    }
  EXPECT_EQ(ticksIn(enter("sleep"), RowLooks::BlockedNs), 2U);
}

TEST_F(Ticking, AThreadThatStaysInOneRowIsRecalledAndThenDropped) {
  const Row &Long = enter("long");
  tick(RecallRule::TicksInOneRow);
  EXPECT_EQ(Words.Latch.load(), latch::Closed);
  EXPECT_EQ(Words.Current.load(), WhileRecalled);
  EXPECT_EQ(Busy.Place.resolve(WhileRecalled), Long.Entry.load());
  EXPECT_TRUE(Beat.hasWork());
  tick();
  EXPECT_EQ(Busy.Time.stamp().mode(), ThreadClock::Idle);
  EXPECT_EQ(Busy.Measured.Tree.unclocked().counts()[SelfCycles],
            Busy.Time.stamp().time() - Now);
  EXPECT_FALSE(Beat.hasWork());
}

TEST_F(Ticking, AVeryLateTickIsStillOneLook) {
  const Row &Found = enter("found");
  Beat.tickAll({Now, Now - Clock::toCycles(Second, Now), 2 * Ms}, false,
               OfPresent);
  EXPECT_EQ(ticksIn(Found), 2U);
}

TEST_F(Ticking, ABusyThreadIsRecalledNowAndThen) {
  uint32_t Count = 0;
  for (; Words.Latch.load() != latch::Closed && Count < 1000; ++Count) {
    enter(Count % 2 ? "odd" : "even");
    tick();
  }
  EXPECT_EQ(Count, RecallRule::TicksPerTrial);
}

TEST_F(Ticking, ATickInASlowPathCountsForTheRuntime) {
  const Row &Caller = enter("caller");
  Busy.Place.Parked.store(Words.Current.exchange(WhileParked));
  tick();
  EXPECT_EQ(ticksIn(Caller), 0U);
  EXPECT_EQ(ticksIn(Busy.Measured.Tree.runtime()), 1U);
}

TEST_F(Ticking, AThreadThatStaysParkedSoonCountsForItsRowAgain) {
  const Row &Long = enter("long");
  Busy.Place.Parked.store(Words.Current.exchange(WhileParked));
  tick(RecallRule::TicksInOneRow + 1);
  EXPECT_EQ(ticksIn(Long), 1U);
}

TEST(TickPeriod, IsShortForAShortRunAndForTimedCalls) {
  EXPECT_EQ(Ticker::periodNs(100, {1, false, Ms, 0, false}), Ms);
  EXPECT_EQ(Ticker::periodNs(200, {1, true, Ms, 0, false}), Ms);
  EXPECT_EQ(Ticker::periodNs(200, {1, false, Ms, Ms, false}), 5 * Ms);
  EXPECT_EQ(Ticker::periodNs(200, {8, false, Ms, 2 * Ms, false}), 8 * Ms);
  EXPECT_EQ(Ticker::periodNs(200, {1000, false, Ms, 2 * Ms, false}), 20 * Ms);
}

TEST_F(Ticking, TicksKeepPaceWithCpuTime) {
  auto PeriodMs = [&] {
    return static_cast<double>(Ticker::periodNs(200, Beat.demand())) / Ms;
  };
  // A thread that stayed in one row would be recalled.
  auto TickWith = [&](uint64_t CpuNs) {
    for (int I = 0; I < 48; ++I) {
      enter(I % 2 ? "odd" : "even");
      Present = {LookTable::Ready, Present.CpuNs + CpuNs};
      tick();
    }
  };
  TickWith(Ms / 4);
  EXPECT_NEAR(PeriodMs(), 20, 1);
  TickWith(Ms);
  EXPECT_NEAR(PeriodMs(), 5, 0.25);
  TickWith(0);
  EXPECT_EQ(PeriodMs(), 40);
}

TEST_F(Ticking, OnlyBlocksAndKnownPathsAreWorthFrequentTicks) {
  auto IsUseful = [&](LookTable::Kind State) {
    Present.State = State;
    tick();
    return Beat.demand().WasUseful;
  };
  enter("counted").IsPathUnknown = true;
  EXPECT_FALSE(IsUseful(LookTable::Running));
  EXPECT_EQ(Ticker::periodNs(200, Beat.demand()), 40 * Ms);
  EXPECT_TRUE(IsUseful(LookTable::Blocked));
  enter("known");
  EXPECT_TRUE(IsUseful(LookTable::Running));
  EXPECT_FALSE(IsUseful(LookTable::Ready));
}

TEST_F(Ticking, ABusyThreadsBlocksPayForFewClockedCalls) {
  CallTree &Tree = Busy.Measured.Tree;
  Row &Poll = *Tree.child(Tree.root(), *asExternal(site("poll")));
  Words.Current.store(Busy.Windows.entryOf(Poll));
  auto ClockedCalls = [&] {
    int Count = 0;
    for (; Poll.isClockedCall(); ++Count)
      Poll.Budget.spend(ClockingBudget::TickingCostNs);
    return Count;
  };
  EXPECT_EQ(ClockedCalls(), 8);
  Present = {LookTable::Blocked, Ms / 4};
  tick();
  EXPECT_EQ(ClockedCalls(), 1);
}

TEST_F(Ticking, TheLastTickRecallsEveryThread) {
  enter("any");
  tick(1, /*IsLast=*/true);
  EXPECT_EQ(Words.Latch.load(), latch::Closed);
  EXPECT_EQ(Busy.Time.stamp().mode(), ThreadClock::Idle);
  EXPECT_FALSE(Beat.hasWork());
}

TEST_F(Ticking, StorageThatIsNoLongerSharedIsNotTouched) {
  const Row &Last = enter("last");
  Busy.Link.unshare();
  tick(1, /*IsLast=*/true);
  EXPECT_EQ(ticksIn(Last), 0U);
  EXPECT_EQ(Words.Latch.load(), latch::open());
}

TEST_F(Ticking, AnotherThreadsWindowGetsNoTime) {
  Thread Other = {};
  Row &Theirs = Other.Measured.Tree.root();
  Words.Current.store(Other.Windows.entryOf(Theirs));
  tick();
  EXPECT_EQ(ticksIn(Theirs), 0U);
  EXPECT_EQ(Words.Latch.load(), latch::Closed);
}

} // namespace
} // namespace dwell
