// GoogleTest, with what tests of commands need beside it.

#ifndef DWELL_TEST_SUPPORT_EXPECT_H
#define DWELL_TEST_SUPPORT_EXPECT_H

#include <gtest/gtest.h>

#include <cstdlib>

#define EXPECT_CONTAINS(Text, Part)                                            \
  EXPECT_PRED_FORMAT2(::testing::IsSubstring, Part, Text)
#define EXPECT_LACKS(Text, Part)                                               \
  EXPECT_PRED_FORMAT2(::testing::IsNotSubstring, Part, Text)

/// Skips the test for want of a tool. CI installs them all and sets
/// DWELL_REQUIRE_TOOLS, which makes that a failure.
#define SKIP_FOR_WANT_OF(Tool)                                                 \
  do {                                                                         \
    if (std::getenv("DWELL_REQUIRE_TOOLS"))                                    \
      FAIL() << "not installed: " << (Tool);                                   \
    GTEST_SKIP() << "not installed: " << (Tool);                               \
  } while (false)

/// \p Programs are separated by spaces.
#define NEEDS(Programs)                                                        \
  if (!::dwell::test::Sandbox().has(Programs))                                 \
  SKIP_FOR_WANT_OF(Programs)

#endif // DWELL_TEST_SUPPORT_EXPECT_H
