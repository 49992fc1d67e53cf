// Says how much CPU time each of a thread's samples stands for.

#ifndef DWELL_RT_THREADS_SAMPLECLOCK_H
#define DWELL_RT_THREADS_SAMPLECLOCK_H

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

  void start(const Reading &Now) { Last = Now; }
  const Reading &last() const { return Last; }

  Weights next(const Reading &Now) {
    const uint64_t Booked = since(Last.BookedNs, Now.BookedNs);
    const uint64_t User = min(since(Last.UserNs, Now.UserNs), Booked);
    Last = Now;
    return {User, Booked - User};
  }

private:
  Reading Last;
};

} // namespace dwell

#endif
