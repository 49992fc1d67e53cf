#include "rt/latency/OpenCalls.h"

#include "rt/tree/CallTree.h"
#include "test/rt/Fixtures.h"

namespace dwell {
namespace {

struct Open : testing::Test {
  OpenCalls Calls = {};
  Row Context = {};

  void begin(uint64_t Cycles) {
    ASSERT_TRUE(Calls.add({{&site("f"), nullptr, nullptr, {}, Cycles, Cycles},
                           0,
                           nullptr,
                           format::EventKind::TimedCall,
                           false,
                           false,
                           nullptr}));
  }
  void look(uint64_t Cycles, uint64_t Ns) {
    Calls.addLook({&Context, Ns, 0, false}, Cycles);
  }

  /// Ends a call, and returns the time in its story.
  uint64_t end(uint32_t Index) {
    Calls.gather(TheStopwatch.epoch());
    Story Whole = {};
    if (const Story *Seen = Calls.storyOf(Index))
      Whole.add(*Seen);
    Calls.remove(Index);
    return Whole.begin()->Ns;
  }
};

TEST_F(Open, ALookThatComesLateGoesToTheCallOfItsTime) {
  begin(10), begin(20);
  look(25, 1), look(15, 10), look(5, 100);
  EXPECT_EQ(end(1), 1U);
  EXPECT_EQ(end(0), 11U);
}

TEST_F(Open, ACallMayEndBeforeANewerOne) {
  begin(10), look(15, 1), begin(20), look(25, 10), begin(30), look(35, 100);
  EXPECT_EQ(end(1), 110U);
  look(45, 1000);
  EXPECT_EQ(end(1), 1100U);
  EXPECT_EQ(end(0), 1111U);
}

TEST_F(Open, CallsKeepTheirStoriesAsMoreBegin) {
  constexpr uint32_t Depth = OpenCalls::MaxCallDepth;
  for (uint32_t I = 0; I < Depth; ++I) {
    begin(uint64_t{10} * I), look(uint64_t{10} * I + 5, 1);
    Calls.gather(TheStopwatch.epoch());
  }
  for (uint32_t I = Depth; I--;)
    ASSERT_EQ(end(I), Depth - I);
}

TEST_F(Open, AReaderSeesLooksThatAreNotYetGathered) {
  begin(10), look(15, 1);
  Calls.gather(TheStopwatch.epoch());
  look(16, 10), begin(20), look(25, 100);
  Story Whole = {};
  std::vector<uint64_t> Times;
  Calls.forEach(TheStopwatch.now(), Whole,
                [&](const OpenCall &) { Times.push_back(Whole.begin()->Ns); });
  EXPECT_EQ(Times, (std::vector<uint64_t>{100, 111}));
}

} // namespace
} // namespace dwell
