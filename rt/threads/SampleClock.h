// Says how much CPU time each of a thread's samples stands for.

#ifndef DWELL_RT_THREADS_SAMPLECLOCK_H
#define DWELL_RT_THREADS_SAMPLECLOCK_H

#include "rt/abi/Proportion.h"
#include "rt/support/Atomic.h"

namespace dwell {

/// A sample is taken at each timer interrupt that finds the thread running, and
/// stands for the time that the kernel booked at that interrupt. Unlike the
/// exact time since the last sample, that does not depend on where in a burst
/// of work the interrupt fell.
class SampleClock {
public:
  /// The thread's two CPU clocks that advance at a timer interrupt.
  struct Reading {
    uint64_t BookedNs, UserNs;
  };
  struct Weights {
    uint64_t UserNs, KernelNs;

    uint64_t sum() const { return UserNs + KernelNs; }
  };

  void start(const Reading &Now) {
    Last = Now;
    ExactNs = 0;
    OwedNs = 0;
  }
  const Reading &last() const { return Last; }

  Weights next(const Reading &Now) {
    const uint64_t Booked = since(Last.BookedNs, Now.BookedNs);
    const uint64_t User = min(since(Last.UserNs, Now.UserNs), Booked);
    Last = Now;
    return {User, Booked - User};
  }

  /// For samples outside profiled functions, which are pooled with those of
  /// threads that run quite other code. On a busy core the kernel's interrupts
  /// can miss one thread far more often than another, so these weights are made
  /// to add up to the thread's exact CPU time, which is \p NowNs. A difference
  /// is spread over several samples, so that it favours none.
  Weights evenedOut(Weights Booked, uint64_t NowNs) {
    constexpr int64_t SpreadNs = 24'000'000;
    const auto Scaled = [&](uint64_t Ns) {
      return partOf(Ns * LargestSampleScale, SpreadNs + OwedNs,
                    SpreadNs * LargestSampleScale);
    };
    const Weights Given = {Scaled(Booked.UserNs), Scaled(Booked.KernelNs)};
    if (ExactNs)
      OwedNs = clamp<int64_t>(
          OwedNs + static_cast<int64_t>(since(ExactNs, NowNs) - Given.sum()),
          SpreadNs / int64_t{LargestSampleScale} - SpreadNs,
          SpreadNs * int64_t{LargestSampleScale} - SpreadNs);
    ExactNs = NowNs;
    return Given;
  }
  /// For a sample that is not evened out.
  void passOver() { ExactNs = 0; }

private:
  Reading Last;
  /// The exact CPU time at the last sample, or 0 if it was not read.
  uint64_t ExactNs;
  int64_t OwedNs;
};

} // namespace dwell

#endif
