#include "rt/threads/Registry.h"

#include <set>
#include <vector>

#include "test/rt/Fixtures.h"

namespace dwell {
namespace {

/// The test plays the kernel's part: these are the threads that exist.
std::set<int> Living;
std::vector<int> Summed;

struct Lives : testing::Test {
  Registry Threads = {};

  void TearDown() override {
    Living.clear();
    Summed.clear();
  }
  Thread &start(int Id) {
    Thread &Fresh = *Threads.take();
    Fresh.Life.Id = Id;
    Fresh.Life.Stage.store(Lifetime::Running);
    Living.insert(Id);
    return Fresh;
  }
  void reap(uint32_t MaxSize = Registry::AnySize) {
    Threads.reap([](int Id) { return Living.count(Id) != 0; },
                 [](Thread &Gone) { Summed.push_back(Gone.Life.Id); }, MaxSize);
  }
  std::set<int> listed() {
    std::set<int> Ids;
    Threads.forEach([&](Thread &Each) { Ids.insert(Each.Life.Id); });
    return Ids;
  }
};

TEST_F(Lives, AThreadIsSummedOnceAndOnlyAfterItHasGone) {
  Thread &First = start(1);
  Threads.markEnding(First);
  reap();
  EXPECT_TRUE(Summed.empty());
  EXPECT_EQ(listed(), std::set{1});
  Living.erase(1);
  reap();
  reap();
  EXPECT_EQ(Summed, std::vector{1});
  EXPECT_TRUE(listed().empty());
  EXPECT_EQ(&start(2), &First);
}

TEST_F(Lives, ALargeTreeIsLeftForWhoeverCanAffordIt) {
  Thread &Large = start(1);
  for (int I = 0; I < 100; ++I)
    Large.Measured.Tree.child(Large.Measured.Tree.root(),
                              site("large" + std::to_string(I)));
  Threads.markEnding(Large);
  Threads.markEnding(start(2));
  Living.clear();
  reap(16);
  EXPECT_EQ(Summed, std::vector{2});
  reap();
  EXPECT_EQ(Summed, (std::vector{2, 1}));
}

TEST_F(Lives, AThreadThatEndsWithoutNoticeIsFoundInTurn) {
  for (int Id = 1; Id <= 6; ++Id)
    start(Id);
  Living.erase(2);
  for (int Round = 0; Round < 3; ++Round)
    reap();
  EXPECT_EQ(Summed, std::vector{2});
  EXPECT_EQ(listed(), (std::set{1, 3, 4, 5, 6}));
}

TEST_F(Lives, AForkedChildForgetsTheOtherThreads) {
  Threads.markEnding(start(1));
  Threads.keepOnly(&start(2));
  Living.erase(1);
  reap();
  EXPECT_TRUE(Summed.empty());
  EXPECT_EQ(listed(), std::set{2});
}

} // namespace
} // namespace dwell
