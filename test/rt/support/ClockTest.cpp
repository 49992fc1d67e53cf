#include "rt/support/Clock.h"

#include <gtest/gtest.h>

#include <atomic>
#include <thread>

namespace dwell {
namespace {

// A time far ahead makes every conversion measure the rate again.
TEST(Clock, EachConversionUsesAWholeRateWhileOthersSetIt) {
  const uint64_t StartNs = Clock::monotonicNs(), Start = Clock::now();
  std::this_thread::sleep_for(std::chrono::milliseconds(20));
  const uint64_t Cycles = Clock::now() - Start;
  const auto Expected = static_cast<double>(Clock::toNs(Cycles, UINT64_MAX));
  EXPECT_LE(Expected,
            1.05 * static_cast<double>(Clock::monotonicNs() - StartNs));

  std::atomic<int> Wrong = 0;
  auto Convert = [&] {
    for (int I = 0; I < 20'000; ++I)
      if (const auto Ns = static_cast<double>(Clock::toNs(Cycles, UINT64_MAX));
          Ns < 0.9 * Expected || Ns > 1.1 * Expected)
        ++Wrong;
  };
  std::thread Other(Convert);
  Convert();
  Other.join();
  EXPECT_EQ(Wrong, 0);
}

} // namespace
} // namespace dwell
