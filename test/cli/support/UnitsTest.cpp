#include "cli/support/Units.h"

#include <gtest/gtest.h>

namespace dwell {
namespace {

using namespace std::chrono_literals;

TEST(ParseTime, ReadsWhatPeopleType) {
  for (const char *Text : {"90", "90s", " 90 S ", "90sec", "1.5m", "1.5 min",
                           "90000ms", "0.025h", "90.0\r"})
    EXPECT_EQ(parseTime(Text), 90s) << Text;
}

TEST(ParseTime, RefusesWhatIsNoPositiveTime) {
  for (const char *Text : {"", "s", "0", "-1s", "1,5s", "1m30s", "10 days",
                           "nan", "inf", "1e99", "99999999999h"})
    EXPECT_EQ(parseTime(Text), std::nullopt) << Text;
}

} // namespace
} // namespace dwell
