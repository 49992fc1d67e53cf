// One thread's profile, and the slow paths of the probes that write it.

#ifndef DWELL_RT_THREADS_THREAD_H
#define DWELL_RT_THREADS_THREAD_H

#include "rt/marks/Counters.h"
#include "rt/marks/Phases.h"
#include "rt/threads/ThreadClock.h"
#include "rt/threads/Usage.h"
#include "rt/tree/WindowTable.h"

namespace dwell {

class Thread;

/// All of the runtime's thread-local storage.
struct ThreadLocals {
  // abi::ThreadWords.
  Atomic<Window *> Current;
  Atomic<uintptr_t> Gate;

  /// Null sends the next slow path through currentThread().
  Thread *Self;
  Thread *Attached;
  /// What the child of this thread's next clone() is to run.
  int (*CloneBody)(void *);
};

extern __thread ThreadLocals Locals asm("dwellLocals")
    __attribute__((tls_model("initial-exec"), visibility("hidden")));

/// Zeroes, so every probe that starts from the first two misses. While one of
/// those is current, the true window is in Thread::Parked or ::Interrupted.
extern Window EmptyWindows[MaxSlotSites + 2] asm("dwellEmptyWindows")
    __attribute__((visibility("hidden")));

/// What is measured, whether by a live thread or summed over ended ones.
struct Figures {
  CallTree Tree;
  Phases PhaseTree;
  Counters NamedCounters;

  void clear() {
    Tree.clear();
    PhaseTree.clear();
    NamedCounters.clear();
  }
};

/// The start of a Thread, where machine/ can find it.
struct ProbeState {
  ThreadClock Time;
  Atomic<Window *> Parked;
  /// The ticker's counterpart of Parked.
  Atomic<Window *> Interrupted;
  WindowTable Windows;
};

class Thread : ProbeState, public Figures {
public:
  /// The gate's values. No window's address is above a closed one.
  static constexpr uintptr_t Open = 0, Closed = UINTPTR_MAX,
                             CheckingOwners = UINTPTR_MAX - 1;

  /// The cost of a probe that reads the clock, in cycles times CostScale.
  static inline uint64_t ScaledReadCost;
  static constexpr uint64_t CostScale = 64;

  /// Takes over the calling thread's probes. False if memory ran out.
  bool begin(uint32_t PreciseReads);
  /// Lets the ticker see the thread-local storage, and so lets the thread tick.
  void share() { Shared.store(&Locals); }
  void unshare();
  /// Lets go of the thread-local storage, which is about to vanish. Later
  /// probes still count, with the precise clock.
  void withdraw();
  /// Only after the thread has gone.
  void clear();

  // The probes, for the thread itself.

  /// Brings the clock up to date and returns the current window.
  Window &settle() {
    const ThreadClock::Stamp Seen = Time.stamp();
    if (DWELL_UNLIKELY(Seen.mode() != ThreadClock::Precise ||
                       Locals.Current.load() != &EmptyWindows[0]))
      return settleSlow();
    Window &Current = *Parked.load();
    if (DWELL_UNLIKELY(
            !Time.charge(*Current.Context.load(), Seen, Clock::now())))
      reconsiderClock(Current);
    return Current;
  }

  /// Makes \p Target current, after settle().
  void enter(Window &Target) {
    if (Time.stamp().mode() != ThreadClock::Precise)
      return Locals.Current.store(&Target);
    Parked.store(&Target);
    Locals.Current.store(&EmptyWindows[0]);
  }

  /// Counts a call and enters it. \p Offset is the site's, if it is known.
  template <class SiteSource>
  Step call(Window &Caller, uint32_t Offset, SiteSource &Callee,
            uint64_t Hits) {
    Window *Known = Caller.follow(Offset, Hits);
    const Step Taken = DWELL_LIKELY(Known) ? Step{&Caller, Known}
                                           : callSlow(Caller, Callee, Hits);
    enter(*Taken.Callee);
    return Taken;
  }

  /// A window that a frame saved, or the nearest thing to it in this thread.
  Window &own(void *Saved) {
    auto *Candidate = static_cast<Window *>(Saved);
    return DWELL_LIKELY(Candidate && Windows.owns(*Candidate))
               ? *Candidate
               : adopt(Candidate);
  }

  /// Makes the next probe take its slow path.
  void becomePrecise();
  /// For a forked child, in which the ticker does not exist.
  void forgetTicker();

  // For other threads.

  bool isTicking() const { return Time.stamp().mode() == ThreadClock::Ticking; }

  /// Samples the thread. False if it needs no more ticks.
  bool tick(const ThreadClock::Tick &When, bool IsLast);

  /// The row in which time is passing unaccounted, if any, and its counts with
  /// that time added.
  const Row *openRow(Counts &Out) const;

  // For the registry, the ticker and the collector.

  enum Life : uint8_t { Free, Running, Ending };
  Atomic<Life> Stage;
  int Id;
  Thread *NextOfAll, *NextInQueue, *NextTicking;
  Atomic<bool> IsEnlisted;
  char *SignalStack;

  ThreadName NameAtStart, NameAtEnd;
  uint64_t MeasuredAtStart;
  Moment End;
  Usage UsageAtStart, UsageAtEnd;

  /// What pauses and resets add to the live figures, modulo 2^64.
  GrowingArray<Counts> RowAdjustments;
  Usage UsageAdjustment;

private:
  Window *resolve(Window *Current) const;
  Window &settleSlow();
  void stopTicking(Window &Current);
  void reconsiderClock(Window &Current);
  Window &adopt(const Window *Foreign);
  Step callSlow(Window &Caller, const abi::SiteRecord &Record, uint64_t Hits);
  Step callSlow(Window &Caller, Site &Callee, uint64_t Hits);
  bool sample(ThreadLocals &Theirs, const ThreadClock::Tick &When, bool IsLast);

  /// The ticker sets IsVisited before it looks at Shared, and the thread waits
  /// for it to leave after it has cleared Shared.
  Atomic<ThreadLocals *> Shared;
  Atomic<bool> IsVisited;
};

} // namespace dwell

#endif
