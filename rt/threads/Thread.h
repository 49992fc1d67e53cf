// All that the runtime keeps for one thread. Each part has its own header, and
// SlowPaths.h and ClockSwitch.h hold what a thread does with them.

#ifndef DWELL_RT_THREADS_THREAD_H
#define DWELL_RT_THREADS_THREAD_H

#include "rt/latency/OpenCalls.h"
#include "rt/latency/SlowCalls.h"
#include "rt/latency/Timeline.h"
#include "rt/phases/Counters.h"
#include "rt/phases/Phases.h"
#include "rt/threads/Ending.h"
#include "rt/threads/Lifetime.h"
#include "rt/threads/LockWait.h"
#include "rt/threads/Position.h"
#include "rt/threads/SampleClock.h"
#include "rt/threads/SampleShare.h"
#include "rt/threads/SignalStack.h"
#include "rt/threads/ThreadClock.h"
#include "rt/threads/TickerLink.h"
#include "rt/threads/WaitMeter.h"
#include "rt/tree/HeapAccounts.h"
#include "rt/tree/SampleTable.h"

namespace dwell {

/// What is measured, whether by a live thread or summed over ended ones.
struct Figures {
  CallTree Tree;
  Phases PhaseTree;
  Counters NamedCounters;
  SampleTable Samples;
  NamedTree<Spread, Site> TimedFunctions;
  SlowCalls Slowest;
  HeapAccounts Heap;

  /// How many rows, samples and phases there are to add up.
  uint32_t size() const {
    return Tree.rows().size() + Samples.size() + PhaseTree.size() +
           NamedCounters.size() + TimedFunctions.size() + Slowest.size();
  }

  void clear() {
    Heap.clear(Tree.rows().size());
    Tree.clear();
    PhaseTree.clear();
    NamedCounters.clear();
    Samples.clear();
    TimedFunctions.clear();
    Slowest.clear();
  }
};

/// What pauses and resets add to a thread's live figures, modulo 2^64. It
/// belongs to the holder of the ProfileLock; see collect/Measured.h.
struct Adjustments {
  GrowingArray<Counts> Rows;
  Usage Used;

  void clear() {
    Rows.clear();
    Used = {};
  }
};

/// Zeroed memory is a valid Thread that is not in use.
struct Thread {
  // Offsets.h gives the places of the first three.
  ThreadClock Time;
  Position Place;
  WindowTable Windows;

  WaitMeter Waits;
  Ending Leaving;
  SampleClock SampleTime;
  /// One more than the id of the timer that samples it, or 0 if it has none.
  Atomic<int> SampleTimer;
  /// Whether it has no timer yet because it is expected to end very soon.
  Atomic<bool> AwaitsTimer;
  /// Whether stopAllSamples took its timer. It needs the ProfileLock.
  bool WasSampled;
  /// While its timer is paused, the addresses of the stack on which the cause
  /// runs. Otherwise its size is 0.
  stack_t PausedOn;
  /// The address for the sample that ends a pause, or 0.
  uintptr_t PausedIn;
  SampleShare Shared;

  OpenCalls Open;
  Timeline::Batch Events;
  LockWait Waiting;

  Figures Measured;
  Adjustments Adjusted;
  TickerLink Link;
  Lifetime Life;
  SignalStack HandlerStack;

  /// Links in the registry's lists, and in the ticker's.
  Thread *NextOfAll, *NextInQueue, *NextTicking;

  /// Forgets what was measured. No probe may be running on it.
  void clear() {
    Open.clear();
    Measured.clear();
    Windows.clear();
    Adjusted.clear();
  }

  /// Forgets its calls and samples without touching their memory, which a
  /// forked child shares with its parent.
  void abandonCalls() {
    Open.forgetRows();
    Measured.Slowest.abandon();
    Measured.Heap.abandon();
    Measured.Tree.abandon();
    Measured.Samples.abandon();
    Windows.abandon();
    Adjusted.Rows.abandon();
    Adjusted.Used = {};
  }
};

/// Gives \p Ns of waiting to a row. A call to an external that waits is timed
/// by the clock from then on, as far as its budget goes.
inline void addWait(Row &Waiter, uint64_t Ns) {
  if (!Ns)
    return;
  Waiter.Columns[WaitNs].fetchAdd(Ns);
  Waiter.Budget.earn(Ns);
  if (Waiter.isTimedCall())
    WindowTable::closeSlots(Waiter);
}

} // namespace dwell

#endif
