#include "rt/tree/WindowSpace.h"

#include <gtest/gtest.h>

#include "rt/tree/Window.h"

namespace dwell {
namespace {

TEST(WindowSpace, ReachGrowsForOldWindowsAndNewOnes) {
  constexpr uint32_t Far = 100'000 * sizeof(abi::Slot);
  auto Take = [](uint8_t Tier) {
    return static_cast<Window *>(WindowSpace::take(1024, Tier));
  };
  const Window *Old = Take(7);
  ASSERT_TRUE(WindowSpace::extendTo(Far));
  EXPECT_TRUE(WindowSpace::reaches(Far));
  EXPECT_EQ(Old->keyAt(Far), 0U);
  EXPECT_EQ(Take(8)->keyAt(Far), 0U);
}

} // namespace
} // namespace dwell
