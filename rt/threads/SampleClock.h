// Gives each of a thread's samples its share of the thread's CPU time.

#ifndef DWELL_RT_THREADS_SAMPLECLOCK_H
#define DWELL_RT_THREADS_SAMPLECLOCK_H

#include "rt/support/Atomic.h"

namespace dwell {

/// A sample is taken at each timer interrupt that finds the thread running, and
/// stands for the time that the kernel booked at that interrupt. Unlike the
/// exact time since the last sample, that does not depend on where in a burst
/// of work the interrupt fell. The exact clock corrects the total, a little at
/// a time.
class SampleClock {
public:
  /// The thread's three CPU clocks.
  struct Reading {
    uint64_t BookedNs, UserNs, ExactNs;
  };
  struct Weights {
    uint64_t UserNs, KernelNs;
  };

  void start(const Reading &Now) {
    Last = Now;
    OwedNs = 0;
  }

  const Reading &last() const { return Last; }

  Weights next(const Reading &Now) {
    const uint64_t Booked = since(Last.BookedNs, Now.BookedNs);
    const uint64_t User = min(since(Last.UserNs, Now.UserNs), Booked);
    OwedNs += static_cast<int64_t>(since(Last.ExactNs, Now.ExactNs) - Booked);
    Last = Now;
    // The larger share takes the correction.
    Weights Out = {User, Booked - User};
    uint64_t &Larger = Out.UserNs < Out.KernelNs ? Out.KernelNs : Out.UserNs;
    const int64_t Limit = static_cast<int64_t>(Larger / 2);
    const int64_t Correction =
        clamp(OwedNs / CorrectionParts, -Limit, 2 * Limit);
    OwedNs -= Correction;
    Larger += Correction;
    return Out;
  }

private:
  static constexpr int64_t CorrectionParts = 16;

  Reading Last;
  /// The exact time less the time that samples were given.
  int64_t OwedNs;
};

} // namespace dwell

#endif
