#include "rt/threads/LockQueue.h"

#include <gtest/gtest.h>

namespace dwell {
namespace {

TEST(LockQueue, ALongHoldGetsTheWaitsOfAllWhoQueuedBehindIt) {
  LockQueue Queue = {};
  for (const uint64_t Joined : {100, 200, 300})
    Queue.join(Joined);
  EXPECT_EQ(Queue.release(1100), 1000U + 900 + 800);
  Queue.acquire(1110);
  EXPECT_EQ(Queue.release(1111), 2U);
  Queue.acquire(1120);
  EXPECT_EQ(Queue.release(1125), 5U);
  Queue.acquire(1130);
  EXPECT_EQ(Queue.numWaiters(), 0U);
  EXPECT_EQ(Queue.release(2000), 0U);
}

TEST(LockQueue, AWaitThatIsGivenUpIsNobodysFault) {
  LockQueue Queue = {};
  Queue.join(100);
  Queue.join(400);
  Queue.giveUp(100);
  EXPECT_EQ(Queue.release(1000), 600U);
  Queue.giveUp(400);
  EXPECT_EQ(Queue.release(3000), 0U);
}

TEST(LockQueue, AHoldThatWasNotReportedGoesToNoLaterHolder) {
  LockQueue Queue = {};
  Queue.join(0);
  Queue.join(0);
  Queue.acquire(5000);
  EXPECT_EQ(Queue.release(5010), 10U);
}

TEST(LockQueue, TimesMayWrapOrComeOutOfOrder) {
  constexpr uint64_t Wrap = uint64_t{1} << 48;
  LockQueue Queue = {};
  Queue.join(Wrap - 30);
  EXPECT_EQ(Queue.release(Wrap + 40), 70U);
  EXPECT_EQ(Queue.release(Wrap + 38), 0U);
}

} // namespace
} // namespace dwell
