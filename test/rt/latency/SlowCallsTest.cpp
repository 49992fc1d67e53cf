#include "rt/latency/SlowCalls.h"

#include <algorithm>
#include <random>

#include "rt/tree/CallTree.h"
#include "test/rt/Fixtures.h"

namespace dwell {
namespace {

struct Slowest : testing::Test {
  SlowCalls Kept = {};
  Spread Durations = {};
  uint64_t Time = 1;
  uint32_t Epoch = 0;

  void TearDown() override { TheCutoffs.set(0, 0), TheCutoffs.set(1, 0); }

  void call(uint64_t Ns, const Row *In = nullptr) {
    Story Seen = {};
    Seen.addLook({In, Ns, 0, true});
    Durations.record(Ns);
    ++Time;
    Kept.offer({&site("f"), nullptr, nullptr, {}, Time - 1, 0}, Ns,
               {Time, Time, 0, Epoch, false}, 1, &Seen, Durations);
  }

  std::vector<uint64_t> since(uint64_t Mark) {
    std::vector<uint64_t> Found;
    Kept.forEach(
        Epoch,
        [&](const EndedCall &Each, Story &Whole) {
          EXPECT_EQ(Whole.begin()->Ns, Each.Ns);
          if (Each.EndCycles >= Mark)
            Found.push_back(Each.Ns);
        },
        [](const Site &, TypicalCalls, Story &) {});
    return Found;
  }
};

TEST_F(Slowest, EachObserverGetsTheLongestOfItsOwnSpan) {
  std::minstd_rand Random(1);
  std::vector<uint64_t> All;
  // Calls get shorter, so no span's longest are among those of the one
  // before.
  for (unsigned Span = 0; Span < 3; ++Span) {
    if (Span)
      TheCutoffs.set(Span - 1, Time + 1);
    for (int I = 0; I < 1000; ++I)
      call(All.emplace_back(1 + Random() % (100'000 >> Span)));
  }
  for (int Span = 0; Span < 3; ++Span) {
    std::vector<uint64_t> Wanted(All.begin() + 1000L * Span, All.end());
    std::sort(Wanted.rbegin(), Wanted.rend());
    Wanted.resize(10);
    std::vector<uint64_t> Found = since(2 + 1000 * Span);
    Found.resize(10);
    EXPECT_EQ(Found, Wanted);
  }
  EXPECT_EQ(Kept.size(), 30U);
  TearDown();
  call(1);
  EXPECT_EQ(Kept.size(), 10U);
}

TEST_F(Slowest, AResetForgetsThem) {
  call(500);
  ++Epoch;
  EXPECT_TRUE(since(0).empty());
  call(3);
  EXPECT_EQ(since(0), std::vector<uint64_t>{3});
}

TEST_F(Slowest, TypicalCallsLeaveOutAColdStartAndTheOutliers) {
  const Row Usual = {}, Rare = {};
  for (int I = 0; I < 1000; ++I)
    I < 3 || I % 20 == 0 ? call(90'000, &Rare) : call(1000 + I % 100, &Usual);
  int Visits = 0;
  Kept.forEach(
      Epoch, [](const EndedCall &, Story &) {},
      [&](const Site &, TypicalCalls Sum, Story &Whole) {
        ++Visits;
        EXPECT_GT(Sum.Count, 900U);
        ASSERT_EQ(Whole.end() - Whole.begin(), 1);
        EXPECT_EQ(Whole.begin()->Context, &Usual);
        EXPECT_EQ(Whole.begin()->Ns, Sum.TotalNs);
      });
  EXPECT_EQ(Visits, 1);
}

} // namespace
} // namespace dwell
