// Finds out how much of a thread's time it was not running, and why.
//
// Between two readings, the thread waited for as long as the wall clock gained
// on its CPU clock. The kernel also counts how often it blocked and how often
// it was preempted. A reading takes system calls, so it comes only at the end
// of a long stretch. Readings are arguments, so that tests can choose them.

#ifndef DWELL_RT_THREADS_WAITMETER_H
#define DWELL_RT_THREADS_WAITMETER_H

#include "rt/support/Atomic.h"
#include "rt/threads/Usage.h"

namespace dwell {

/// The time in one stretch in which its thread did not run.
struct Wait {
  uint64_t Ns;
  Switches Causes;

  /// A thread that did not block can only have lacked a core.
  uint64_t sureNoCoreNs() const { return Causes.Blocks ? 0 : Ns; }
  /// Otherwise each switch is taken to explain an equal part of the wait. The
  /// kernel's total for the thread bounds such guesses. What they leave of that
  /// total is the delay after each block.
  uint64_t likelyNoCoreNs() const;
};

class WaitMeter {
public:
  struct Reading {
    uint64_t WallNs;
    /// It is 0 if the clock could not be read, as in a vfork child.
    uint64_t CpuNs;

    static Reading of(int ThreadId);
  };

  /// For a thread that has just begun, and so has had no switch.
  void start(const Reading &Now);

  /// Whether a stretch that ends now needs a reading. A reading makes the
  /// kernel end a used-up time slice at once and not at its next timer
  /// interrupt, so a thread that took them all the time would get no samples on
  /// a busy core.
  bool isReadingDue(uint64_t WallNs, Switches SoFar) const;

  /// The wait in a stretch of \p StretchNs that is still open.
  uint64_t pendingNs(const Reading &Now, uint64_t StretchNs) const;
  Switches pendingSwitches(Switches SoFar) const;

  /// For another thread's switches. Without /proc, it takes that one to have
  /// blocked once since the last reading.
  Switches switchesSoFar(int ThreadId) const;

  /// Returns the wait in a stretch that has just ended. A switch whose wait is
  /// \p Ongoing counts for the next stretch too.
  Wait endStretch(const Reading &Now, Switches SoFar, uint64_t StretchNs,
                  Switches Ongoing = {});

  /// The same for a call that is expected to block, which saves counting the
  /// switches. A wait is taken to be one block.
  Wait endBlockingCall(const Reading &Now, uint64_t StretchNs);

  /// It grows by each wait that a reading finds.
  uint64_t leadNs() const { return LastLeadNs.load(); }
  Reading lastReading() const {
    const uint64_t WallNs = LastWallNs.load();
    return {WallNs, since(leadNs(), WallNs)};
  }

private:
  uint64_t take(const Reading &Now, uint64_t StretchNs);

  /// The wall clock at the last reading, and how far it was ahead of the CPU
  /// clock.
  Atomic<uint64_t> LastWallNs, LastLeadNs;
  Atomic<uint64_t> LastBlocks, LastPreemptions;
  /// The blocks that endBlockingCall has assumed since those were counted.
  Atomic<uint64_t> AssumedBlocks;
};

} // namespace dwell

#endif
