// Moves the calling thread between the clock's states. A move changes the
// ThreadClock, the latch and the current window together, with signals blocked.
// docs/time.md has a diagram of the states.

#ifndef DWELL_RT_THREADS_CLOCKSWITCH_H
#define DWELL_RT_THREADS_CLOCKSWITCH_H

#include "rt/threads/Stretches.h"

namespace dwell {

/// What a thread needs of the ticker, which is in a later layer.
struct TickSource {
  /// Returns false once it is known that Enlist would fail.
  bool (*MayTick)(Thread &);
  /// Asks for ticks. Returns false if there will be none.
  bool (*Enlist)(Thread &);
  /// Called now and then by a thread that runs probes, under every clock.
  void (*OnActivity)();
  /// Called before a clocked call, which may last for ever.
  void (*BeforeWait)();
};

/// It is set before any thread begins.
inline TickSource TheTickSource;

/// Takes over the calling thread's probes, in the precise state with an
/// allowance of \p PreciseReads. Its first stretch began at \p Start. Returns
/// false if memory ran out.
bool beginPrecise(Thread &Self, uint32_t PreciseReads, uint64_t Start);

/// Makes the thread precise in \p Current, its true window. Every probe then
/// takes its slow path.
void becomePrecise(Thread &Self, Window &Current);
void becomePrecise(Thread &Self);

/// Makes the calling thread's time the runtime's, until it becomes precise or
/// runs a probe.
void stepAside();

/// The same, for as long as it lives at most.
class RuntimeWork {
public:
  RuntimeWork() { stepAside(); }
  ~RuntimeWork();
  RuntimeWork(const RuntimeWork &) = delete;
  RuntimeWork &operator=(const RuntimeWork &) = delete;
};

/// Makes sure that the call which has just entered \p Callee is a stretch of
/// its own. A ticking thread is precise until its next probe.
void clockCall(Thread &Self, Window &Caller, Window &Callee);

/// For a precise thread that has spent its reads. It gets more if its budget
/// allows, and otherwise starts ticking.
void reconsiderClock(Thread &Self, Window &Current);

} // namespace dwell

#endif
