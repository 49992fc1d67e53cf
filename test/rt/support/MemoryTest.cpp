#include "rt/support/Memory.h"

#include <algorithm>

#include <gtest/gtest.h>

namespace dwell {
namespace {

TEST(Memory, ClearingLeavesNeighboursOnTheSamePages) {
  constexpr size_t Whole = 1 << 20, Edge = 72;
  Scratch<char> Pages(Whole);
  char *const Start = &Pages[0];
  for (const size_t Bytes : {size_t{8}, size_t{20'000}, Whole - 2 * Edge}) {
    std::fill_n(Start, Whole, 1);
    clearMemory(Start + Edge, Bytes);
    EXPECT_EQ(size_t(std::count(Start + Edge, Start + Edge + Bytes, 0)), Bytes);
    EXPECT_EQ(size_t(std::count(Start, Start + Whole, 0)), Bytes);
  }
}

} // namespace
} // namespace dwell
