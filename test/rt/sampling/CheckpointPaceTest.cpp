#include "rt/sampling/CheckpointPace.h"

#include "rt/support/Kernel.h"

#include <gtest/gtest.h>

#include <vector>

namespace dwell {
namespace {

using Seconds = std::vector<uint64_t>;

/// Plays the helper for \p Span seconds, and returns when it wrote. The counts
/// stand still from second \p IdleFrom to \p IdleUntil.
Seconds writes(CheckpointPace::Written Each, uint64_t Span,
               uint64_t IdleFrom = 0, uint64_t IdleUntil = 0) {
  CheckpointPace Pace = {};
  Pace.start(0, 5 * Second);
  Seconds Times;
  uint64_t Counts = 0;
  for (uint64_t At = 0; At <= Span; ++At) {
    Counts += At < IdleFrom || At >= IdleUntil;
    const uint64_t Now = At * Second;
    if (Pace.untilDue(Now))
      continue;
    if (Pace.maySkip(Now, Counts)) {
      Pace.postpone(Now);
    } else {
      Pace.noteWritten(Now, Counts, Each);
      Times.push_back(At);
    }
  }
  return Times;
}

constexpr CheckpointPace::Written Small = {Millisecond, 10 << 10},
                                  Large = {10 * Millisecond, 1 << 20};

TEST(CheckpointPace, ABusyProgramHasOneAtEachInterval) {
  EXPECT_EQ(writes(Large, 20), (Seconds{5, 10, 15, 20}));
}

TEST(CheckpointPace, TheyTakeUnderAHundredthOfACore) {
  EXPECT_EQ(writes({200 * Millisecond, 40 << 20}, 60), (Seconds{5, 30, 55}));
}

TEST(CheckpointPace, ALargeDumpWithTheSameCountsComesEverMoreSeldom) {
  EXPECT_EQ(writes(Large, 2000, 3, 9999), (Seconds{5, 25, 105, 425, 1705}));
  EXPECT_EQ(writes(Small, 20, 3, 9999), (Seconds{5, 10, 15, 20}));
}

TEST(CheckpointPace, WorkAfterAnIdleSpellIsWrittenWithinAnInterval) {
  EXPECT_EQ(writes(Large, 510, 3, 501), (Seconds{5, 25, 105, 425, 505, 510}));
}

TEST(CheckpointPace, NoneIsDueWithoutAnInterval) {
  CheckpointPace Pace = {};
  Pace.start(0, 0);
  EXPECT_EQ(Pace.untilDue(Second), UINT64_MAX);
}

} // namespace
} // namespace dwell
