// The ticker: up to 1,000 times a second, the helper thread gives the time gone
// by to the current row of each thread that is ticking.

#ifndef DWELL_RT_SAMPLING_TICKER_H
#define DWELL_RT_SAMPLING_TICKER_H

#include "rt/sampling/TickPace.h"
#include "rt/threads/Thread.h"

namespace dwell {

/// Any thread may call enlist. The rest is for the one thread that runs the
/// ticker. Zeroed memory is a ticker with no threads.
class Ticker {
public:
  /// Adds a thread that has just started ticking.
  void enlist(Thread &Dense);

  bool hasWork() const { return Enlisted || Arrivals.load(); }

  /// Ticks if it is time to. Returns how many nanoseconds it is until the next
  /// tick, or UINT64_MAX if no thread needs one.
  uint64_t tickIfDue();
  /// Sends every thread back to the precise clock.
  void recallAll();
  /// Gives one tick to each thread. \p IsLast recalls and drops them all.
  void tickAll(const ThreadClock::Tick &When, bool IsLast);

  /// Leaves the helper's latest work, such as a checkpoint, out of the pace.
  void excuseCost() { TicksSinceReading = 0; }

  /// For a forked child, in which the enlisted threads do not exist.
  void forgetAll();

private:
  ThreadClock::Tick nextTick();
  uint64_t randomBelow(uint64_t Limit);
  void countCost(uint64_t NowNs);

  /// Threads push themselves on Arrivals, and the ticker moves them to
  /// Enlisted.
  Atomic<Thread *> Arrivals;
  Thread *Enlisted;
  /// It is 0 while the ticker has stopped.
  uint64_t DueNs;
  uint64_t LastTickCycles;
  uint64_t RandomState;
  uint32_t TicksWithoutWork;

  TickPace Pace;
  /// It counts from 1, and is 0 before the first reading of the CPU clock.
  uint32_t TicksSinceReading;
  uint64_t CpuNsAtReading, WallNsAtReading;
};

/// Lets a sample of \p SampleNs serve as a tick of the calling thread: a whole
/// one if it ticks without the helper, and otherwise for the samples' share.
void tickBySample(Thread &Self, uint64_t SampleNs);

} // namespace dwell

#endif
