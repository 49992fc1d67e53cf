#include "rt/entry/Copies.h"

#include <gtest/gtest.h>

namespace dwell {
namespace {

TEST(Copies, TheNotePublishesTheSizeOfTheTable) {
  EXPECT_EQ(&primary(), &OwnEntryPoints);
  EXPECT_TRUE(primaryHas(sizeof(abi::EntryPoints) - sizeof(void *)));
  EXPECT_FALSE(primaryHas(sizeof(abi::EntryPoints)));
}

} // namespace
} // namespace dwell
