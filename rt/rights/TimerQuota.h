// Each timer takes one of the queued signals that `ulimit -i` allows all of a
// user's processes together. dwell makes timers only while three quarters of
// those are free.

#ifndef DWELL_RT_RIGHTS_TIMERQUOTA_H
#define DWELL_RT_RIGHTS_TIMERQUOTA_H

#include "rt/support/Atomic.h"

namespace dwell {

/// Zeroed memory has no timers. Any thread may call it.
class TimerQuota {
public:
  bool hasRoom() { return Allowance.fetchAdd(-1) > 0 || renew(); }
  void noteCreated() { NumOwn.fetchAdd(1); }
  void noteDeleted() { NumOwn.fetchAdd(-1); }

  /// A child's first timer comes out of its parent's allowance, which spares
  /// most children a look into /proc.
  void beforeFork() {
    if (Allowance.load() <= 0)
      renew();
    Allowance.fetchAdd(-1);
  }
  void restartInChild() {
    NumOwn.store(0);
    Allowance.store(Allowance.load() >= 0);
  }

private:
  /// Asks the kernel, and returns whether there is room for a timer.
  bool renew();

  Atomic<uint64_t> NumOwn;
  /// How many timers may be made before the kernel is asked again.
  Atomic<int64_t> Allowance;
};

inline TimerQuota TheTimerQuota;

} // namespace dwell

#endif
