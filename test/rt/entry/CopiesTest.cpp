#include "rt/entry/Copies.h"

#include <gtest/gtest.h>

namespace dwell {
namespace {

TEST(Copies, TheOnlyOneIsThePrimary) { EXPECT_EQ(&primary(), &OwnEntryPoints); }

} // namespace
} // namespace dwell
