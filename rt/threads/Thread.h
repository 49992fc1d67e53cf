// All that the runtime keeps for one thread. Each part has its own header, and
// SlowPaths.h and ClockSwitch.h hold what a thread does with them.

#ifndef DWELL_RT_THREADS_THREAD_H
#define DWELL_RT_THREADS_THREAD_H

#include "rt/latency/OpenCalls.h"
#include "rt/latency/SlowCalls.h"
#include "rt/latency/Timeline.h"
#include "rt/phases/Counters.h"
#include "rt/phases/Phases.h"
#include "rt/threads/Activations.h"
#include "rt/threads/Lifetime.h"
#include "rt/threads/LockWait.h"
#include "rt/threads/Position.h"
#include "rt/threads/RecallRule.h"
#include "rt/threads/SampleClock.h"
#include "rt/threads/SignalStack.h"
#include "rt/threads/ThreadClock.h"
#include "rt/threads/TickerLink.h"
#include "rt/threads/WaitCredit.h"
#include "rt/threads/WaitMeter.h"
#include "rt/tree/HeapAccounts.h"
#include "rt/tree/LookTable.h"
#include "rt/tree/SampleTable.h"
#include "rt/tree/Tallies.h"
#include "rt/unwind/ThreadStack.h"

namespace dwell {

struct UnwindSpace;

/// The rows, and all that refers to them.
struct RowFigures {
  CallTree Tree;
  SampleTable Samples;
  LookTable Looks;
  SlowCalls Slowest;
  Tallies Work;
};

/// What is measured, whether by a live thread or summed over ended ones.
struct Figures : RowFigures {
  Phases PhaseTree;
  Counters NamedCounters;
  NamedTree<Spread, Site> TimedFunctions;

  /// How many rows, samples and phases there are to add up.
  uint32_t size() const {
    return Tree.rows().size() + Samples.size() + PhaseTree.size() +
           NamedCounters.size() + TimedFunctions.size() + Slowest.size();
  }

  void clear() {
    closeHeapAccounts(Tree);
    Tree.clear();
    PhaseTree.clear();
    NamedCounters.clear();
    Samples.clear();
    Looks.clear();
    TimedFunctions.clear();
    Slowest.clear();
    Work.clear();
  }
};

/// What pauses and resets add to a thread's live figures, modulo 2^64. It
/// belongs to the holder of the ProfileLock; see collect/Measured.h.
struct Adjustments {
  GrowingArray<Counts> Rows;
  Counts Tops[CallTree::NumTops];
  Usage Used;
  /// One for each counter of the tallies.
  GrowingArray<uint64_t> Counters;

  void clear() {
    Rows.clear();
    Counters.clear();
    clearMemory(Tops, sizeof Tops);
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
  WaitCredit Credit;
  RecallRule Recalls;
  /// Its CPU clock at its last tick.
  uint64_t CpuNsAtTick;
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
  /// That sample leaves out the frames at and below this place on the stack,
  /// which are dwell's.
  uintptr_t PausedBelow;
  /// What its unwinds remember.
  struct {
    /// These two tell the thread that Bounds is for from others.
    pthread_t Descriptor;
    uint64_t CyclesAtStart;
    ThreadStack Bounds;
    /// The one that it borrowed last.
    UnwindSpace *Space;
  } Unwinds;

  /// Room for the rows that an unwind is matched with, and for the path that it
  /// gives.
  GrowingArray<Row *> SampledRows;
  GrowingArray<Site *> SampledSites;

  TaskRows Tasks;
  Activations Active;
  OpenCalls Open;
  /// Room for the whole story of a call that has been suspended.
  Story *WholeStory;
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
    Active.clear();
    Tasks.clear();
    Measured.clear();
    Windows.clear();
    Adjusted.clear();
  }

  /// For a forked child. Its phases and timed calls stay open, and the reset
  /// that comes with a fork empties what is kept by name.
  void abandonRows() {
    Open.forgetRows();
    abandon<RowFigures>(Measured);
    abandon(Windows);
    abandon(Tasks);
    abandon(Adjusted);
  }
};

} // namespace dwell

#endif
