// Finds out how much of a thread's time it was not running.
//
// Between two readings, the thread waited for as long as the wall clock gained
// on its CPU clock. A reading is a system call, so the thread takes one only at
// the end of a long stretch, and the ticker takes one at each tick. Readings
// are arguments, so that tests can choose them.

#ifndef DWELL_RT_THREADS_WAITMETER_H
#define DWELL_RT_THREADS_WAITMETER_H

#include "rt/support/Atomic.h"

namespace dwell {

struct Row;

class WaitMeter {
public:
  struct Reading {
    uint64_t WallNs;
    /// It is 0 if the clock could not be read, as in a vfork child.
    uint64_t CpuNs;

    static Reading of(int ThreadId);
  };

  /// What a thread is doing at the instant of a tick.
  enum class State : uint8_t {
    Running,
    Blocked,
    /// It lacks a core, which the ticker itself may just have taken.
    Ready,
  };

  void start(const Reading &Now);

  /// The wait since the last reading, which any thread may ask for.
  uint64_t pending(const Reading &Now) const;

  /// Whether a stretch that ends now needs a reading, given how many times the
  /// thread has lost its core. A reading makes the kernel end a used-up time
  /// slice at once and not at its next timer interrupt, so a thread that took
  /// them all the time would get no samples on a busy core.
  bool isReadingDue(uint64_t WallNs, uint64_t Switches);

  /// Whether the last stretch that was read held a wait. The next then needs a
  /// reading more often than not.
  bool hasJustWaited() const { return HasJustWaited; }

  bool blocksBriefly() const { return BlockedLately.load(); }

  /// Returns how much of a stretch that has just ended was wait.
  uint64_t endStretch(const Reading &Now, uint64_t StretchNs);

  /// Returns how much of a tick's time counts as wait. \p StateOf is called
  /// only if the thread has both run and waited since the last reading.
  uint64_t tick(const Reading &Now, uint64_t TickNs, const Row *Current,
                State (*StateOf)(int), int ThreadId);

private:
  uint64_t take(const Reading &Now);
  void addDrift(int64_t Ns);

  /// The wall clock at the last reading, and how far it was ahead of the CPU
  /// clock.
  Atomic<uint64_t> LastWallNs, LastLeadNs;
  /// The wait that was measured less the wait that was given to rows.
  Atomic<int64_t> DriftNs;
  /// The drift is kept within what a run of ticks like the last could give out.
  Atomic<int64_t> MaxDriftNs;
  /// For this many more ticks, the thread counts as one that blocks briefly.
  Atomic<uint32_t> BlockedLately;
  /// The row in which a tick last found it blocked.
  Atomic<const Row *> BlockedIn;
  /// How often it had lost its core when isReadingDue last returned true.
  uint64_t LastSwitches;
  bool HasJustWaited;
};

} // namespace dwell

#endif
