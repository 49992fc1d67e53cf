// The ticker: at uneven gaps, the helper looks at each thread that is ticking.
// Such a *tick* notes the thread's row and whether it could run, and may recall
// it. docs/time.md says what ticks decide.

#ifndef DWELL_RT_SAMPLING_TICKER_H
#define DWELL_RT_SAMPLING_TICKER_H

#include "rt/threads/Thread.h"

namespace dwell {

/// Any thread may call enlist and isLate. The rest is for the one thread that
/// runs the ticker. Zeroed memory is a ticker with no threads.
class Ticker {
public:
  /// The time of a tick, and that of the one before.
  struct Gap {
    uint64_t Now, Previous;
    /// The most that the tick may weigh. One that comes very late, as after the
    /// process was stopped, is still a single look.
    uint64_t LongestNs;
  };

  /// What a tick asks of the kernel. Tests give answers of their own.
  struct Questions {
    uint64_t (*CpuNs)(int ThreadId);
    bool (*IsBlocked)(int ThreadId);
  };
  static const Questions OfKernel;

  /// What the latest ticks found.
  struct Demand {
    uint32_t NumThreads;
    bool HasTimedCalls;
    /// The gaps between them, and the CPU time that their threads used in
    /// those on known paths. Each tick makes the earlier ones count for less.
    uint64_t WallNs, CpuNs;
    /// Whether the last one found a thread blocked, or running on a known path.
    /// A tick that finds it without a core is not fair, and may be what keeps
    /// it waiting.
    bool WasUseful;
  };

  /// The mean gap after \p NumTicks ticks.
  static uint64_t periodNs(uint64_t NumTicks, const Demand &Found);
  const Demand &demand() const { return Latest; }

  /// Adds a thread that has just started ticking.
  void enlist(Thread &Dense);

  /// Whether no tick will stand for the present moment, because the next one
  /// has already earned the most that it may weigh.
  bool isLate() const { return Clock::now() > WatchedUntil.load(); }

  bool hasWork() const { return Enlisted || Arrivals.load(); }

  /// Ticks if it is time to. Returns how many nanoseconds it is until the next
  /// tick, or UINT64_MAX if no thread needs one.
  uint64_t tickIfDue();
  /// Sends every thread back to the precise clock.
  void recallAll();
  /// Gives one tick to each thread. \p IsLast recalls and drops them all.
  void tickAll(const Gap &When, bool IsLast, const Questions &Ask = OfKernel);

private:
  uint64_t longestNs() const { return 2 * PeriodNs; }
  Gap nextGap();
  void planTick(uint64_t AtNs);
  uint64_t randomBelow(uint64_t Limit);

  /// Threads push themselves on Arrivals, and the ticker moves them to
  /// Enlisted.
  Atomic<Thread *> Arrivals;
  Thread *Enlisted;
  /// It is 0 while the ticker has stopped.
  uint64_t DueNs;
  uint64_t LastTickCycles;
  /// The last cycle that the next tick can stand for.
  Atomic<uint64_t> WatchedUntil;
  uint64_t RandomState;
  uint32_t TicksWithoutWork;
  uint64_t NumTicks;
  /// The mean from which the gap before the next tick was drawn.
  uint64_t PeriodNs;
  Demand Latest;
};

/// The row that a look counts for, if \p Seen is the ticking thread's current
/// window.
Row &rowInSight(Thread &Target, Window *Seen);

/// Gives \p Look, which ends at \p Now and lasts \p Cycles, to the stories of
/// the open calls and to the timeline.
void showLook(Thread &Target, const RowTime &Look, uint64_t Now,
              uint64_t Cycles);

/// Lets a sample of \p SampleNs serve as a tick, if the calling thread ticks
/// without the helper.
void tickBySample(Thread &Self, uint64_t SampleNs);

} // namespace dwell

#endif
