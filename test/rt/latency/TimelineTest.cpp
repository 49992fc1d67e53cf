#include "rt/latency/Timeline.h"

#include <set>

#include "test/rt/Fixtures.h"

namespace dwell {
namespace {

using format::EventKind;

struct Ring : testing::Test {
  Timeline Events = {};
  Timeline::Batch Busy = {}, Quiet = {};

  Ring() { Events.start(40'000); }
  void add(Timeline::Batch &Own, uint64_t Cycles) {
    Events.add(Own, EventKind::Count, {1, 0, Cycles, 0, nullptr});
  }
  std::set<uint64_t> times() const {
    std::set<uint64_t> Found;
    Events.forEach([&](EventKind, const Event &Each, const uint32_t *) {
      Found.insert(Each.Cycles);
    });
    return Found;
  }
};

TEST_F(Ring, HoldsTheNewestEventsEvenOfAThreadThatWasLongQuiet) {
  add(Quiet, 0);
  EXPECT_FALSE(Events.hasWrapped());
  for (uint64_t Time = 1; Time <= 5000; ++Time)
    add(Time == 4500 ? Quiet : Busy, Time);
  const std::set<uint64_t> Kept = times();
  EXPECT_TRUE(Events.hasWrapped());
  EXPECT_GT(Kept.size(), 950U);
  EXPECT_EQ(*Kept.begin(), 5001 - Kept.size());
}

TEST_F(Ring, ARestartForgetsAllThatCameBefore) {
  add(Busy, 1);
  Events.restart();
  add(Busy, 2);
  EXPECT_EQ(times(), std::set<uint64_t>{2});
}

TEST_F(Ring, ADeepStackKeepsItsOutermostFunctions) {
  CallTree Tree = {};
  Row *At = &Tree.root();
  for (int I = 0; I < 200; ++I)
    At = Tree.child(*At, site("level " + std::to_string(I)));
  for (int I = 0; I < 100; ++I)
    Events.addStack(1, I, 1, *At);
  int Stacks = 0;
  Events.forEach([&](EventKind, const Event &Each, const uint32_t *Sites) {
    ++Stacks;
    ASSERT_EQ(Each.Number, Timeline::MaxFrames);
    for (uint32_t I = 0; I < Each.Number; ++I)
      ASSERT_EQ(Sites[I], site("level " + std::to_string(I)).Number);
  });
  EXPECT_EQ(Stacks, 1000 / 16);
}

} // namespace
} // namespace dwell
