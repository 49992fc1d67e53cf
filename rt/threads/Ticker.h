// The tick clock: about 1,000 times a second, the helper thread gives the time
// gone by to the current row of each thread that is ticking.

#ifndef DWELL_RT_THREADS_TICKER_H
#define DWELL_RT_THREADS_TICKER_H

#include "rt/threads/Thread.h"

namespace dwell {

class Ticker {
public:
  /// Asks for ticks, from a thread that has just started ticking. False if
  /// there will be none.
  static bool enlist(Thread &Dense);

  // The rest is for the helper thread.

  static bool hasWork();
  /// Ticks if it is time to. Returns how many nanoseconds it is until the next,
  /// or UINT64_MAX if no thread needs one.
  static uint64_t tickIfDue();
  /// Sends every thread back to the precise clock.
  static void recallAll();

  /// For a forked child, in which the enlisted threads do not exist.
  static void forgetAll();
};

} // namespace dwell

#endif
