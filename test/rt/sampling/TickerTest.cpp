// The test plays both the ticking thread and the helper, with literal times.

#include "rt/sampling/Ticker.h"

#include "test/rt/Fixtures.h"

namespace dwell {
namespace {

struct Ticking : testing::Test {
  Ticker Beat = {};
  Thread Busy = {};
  ThreadLocals Words = {};
  uint64_t Now = 0;

  void SetUp() override {
    Busy.Time.start(Now, 0);
    Words.Gate.store(gate::open());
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
  void tick(uint32_t Times = 1, bool IsLast = false) {
    for (; Times; --Times, Now += 1000)
      Beat.tickAll({Now + 1000, Now, 1000}, IsLast);
  }
};

TEST_F(Ticking, EachTickGoesToTheCurrentRow) {
  const Row &First = enter("first");
  tick(3);
  const Row &Second = enter("second");
  Beat.enlist(Busy);
  tick();
  EXPECT_EQ(First.counts()[SampledCycles], 3000U);
  EXPECT_EQ(Second.counts()[SampledCycles], 1000U);
  EXPECT_EQ(Words.Gate.load(), gate::open());
}

TEST_F(Ticking, AThreadThatStaysInOneRowIsRecalledAndThenDropped) {
  const Row &Long = enter("long");
  tick(ThreadClock::TicksInOneRow);
  EXPECT_EQ(Words.Gate.load(), gate::Closed);
  EXPECT_EQ(Words.Current.load(), WhileRecalled);
  EXPECT_EQ(Busy.Place.resolve(WhileRecalled), Long.Entry.load());
  EXPECT_TRUE(Beat.hasWork());
  tick();
  EXPECT_EQ(Busy.Time.stamp().mode(), ThreadClock::Idle);
  EXPECT_FALSE(Beat.hasWork());
}

TEST_F(Ticking, TheRowThatAProbeIsLeavingGetsNoTick) {
  const Row &Timed = enter("timed");
  Busy.Place.Parked.store(Words.Current.exchange(WhileParked));
  tick();
  const Row &Caller = enter("caller");
  tick();
  EXPECT_EQ(Timed.counts()[Ticks], 0U);
  EXPECT_EQ(Caller.counts()[SampledCycles], 2000U);
}

TEST_F(Ticking, AThreadThatStaysParkedLosesNoTime) {
  const Row &Long = enter("long");
  Busy.Place.Parked.store(Words.Current.exchange(WhileParked));
  tick(4);
  EXPECT_EQ(Long.counts()[SampledCycles], 4000U);
}

TEST_F(Ticking, TheLastTickRecallsEveryThread) {
  enter("any");
  tick(1, /*IsLast=*/true);
  EXPECT_EQ(Words.Gate.load(), gate::Closed);
  EXPECT_FALSE(Beat.hasWork());
}

TEST_F(Ticking, StorageThatIsNoLongerSharedIsNotTouched) {
  const Row &Last = enter("last");
  Busy.Link.unshare();
  tick(1, /*IsLast=*/true);
  EXPECT_EQ(Last.counts()[Ticks], 0U);
  EXPECT_EQ(Words.Gate.load(), gate::open());
}

TEST_F(Ticking, AnotherThreadsWindowGetsNoTime) {
  Thread Other = {};
  Row &Theirs = Other.Measured.Tree.root();
  Words.Current.store(Other.Windows.entryOf(Theirs));
  tick();
  EXPECT_EQ(Theirs.counts()[Ticks], 0U);
  EXPECT_EQ(Words.Gate.load(), gate::Closed);
}

} // namespace
} // namespace dwell
