// Cuts a thread's time into *stretches*, and gives each to one row.
//
// While the thread is precise, every probe ends a stretch. While it ticks, no
// probe reads the clock, and all that time is one stretch. One word, the stamp,
// holds the state and the start of the open stretch. The thread, its signal
// handlers and the ticker each claim a stretch by a compare-and-swap of that
// word, so none is given twice. Times are arguments, so that tests can choose
// them.

#ifndef DWELL_RT_THREADS_THREADCLOCK_H
#define DWELL_RT_THREADS_THREADCLOCK_H

#include "rt/tree/CallTree.h"

namespace dwell {

/// What a probe that reads the clock cost when the process started.
struct ReadCost {
  static constexpr uint64_t Scale = 64;
  uint64_t ScaledCycles;

  uint64_t of(uint64_t Reads) const { return Reads * ScaledCycles / Scale; }
};

inline ReadCost TheReadCost asm("dwellReadCost")
    __attribute__((visibility("hidden")));

class ThreadClock {
public:
  enum Mode : uint8_t {
    Precise,
    Ticking,
    /// It has run no probe since its recall, so its stretch is one row's.
    Idle,
    /// It works for the runtime, until its next probe at the latest.
    Aside,
  };

  /// A value of the stamp.
  struct Stamp {
    uint64_t Bits;

    static Stamp of(uint64_t Time, Mode How) { return {Time << 2 | How}; }
    Mode mode() const { return Mode(Bits & 3); }
    uint64_t time() const { return Bits >> 2; }
  };

  /// A thread's budget of clock reads grows with time, up to this many. So it
  /// is also the most probes that a short program can run and be timed exactly.
  static constexpr uint32_t MaxReserve = 40'000;
  /// The reads in a trial, during which a recalled thread finds out whether its
  /// calls have become rare enough for it to stay precise.
  static constexpr uint32_t TrialReads = 1024;
  /// Precise reads may take one part in this many of a thread's time.
  static constexpr uint32_t OverheadParts = 50;
  /// A thread that mostly waits is seldom recalled, so it gets a trial at one
  /// clocked call in this many.
  static constexpr uint32_t CallsPerTrial = 100;

  void start(uint64_t Now, uint32_t Reads);
  Stamp stamp() const { return {Accounted.load()}; }
  bool isTicking() const { return stamp().mode() == Ticking; }

  // For the thread itself.

  /// Gives the time since \p Seen to \p Current, unless a signal handler
  /// already has. Returns false when the reads on hand are spent.
  bool charge(Row &Current, Stamp Seen, uint64_t Now) {
    if (DWELL_LIKELY(Accounted.replaceLocally(Seen.Bits,
                                              Stamp::of(Now, Precise).Bits))) {
      Current.Columns[SelfCycles].add(since(Seen.time(), Now));
      Current.Columns[ScaledProbeCycles].add(TheReadCost.ScaledCycles);
    }
    return --ReadsOnHand > 0;
  }

  /// Gives the time since \p Seen to \p Current as probe cost, which a reader
  /// takes off again.
  void chargeProbe(Row &Current, Stamp Seen, uint64_t Now) {
    if (Accounted.replaceLocally(Seen.Bits, Stamp::of(Now, Precise).Bits)) {
      const uint64_t Cycles = since(Seen.time(), Now);
      Current.Columns[SelfCycles].add(Cycles);
      Current.Columns[ScaledProbeCycles].add(Cycles * ReadCost::Scale);
    }
  }

  /// Ends the stretch that began at \p Seen, and begins one in the state \p
  /// Next. Returns false if a signal handler has ended it already. The caller
  /// gives it to a row. The ticker may call this one too.
  bool claim(Stamp Seen, uint64_t Now, Mode Next) {
    return Accounted.replace(Seen.Bits, Stamp::of(Now, Next).Bits);
  }

  /// Adds the reads that the time gone by allows to the budget, and takes some
  /// on hand. Returns false if the budget holds too few.
  bool drawReads(uint64_t Now, uint64_t CyclesPerRead);
  void grantReads(uint32_t Reads) { ReadsOnHand = static_cast<int32_t>(Reads); }
  /// Leaves \p Cycles that have just gone by out of the time that earns reads.
  void earnNothingFor(uint64_t Cycles) { DrawnAt += Cycles; }
  /// Counts other work against the reads on hand.
  void spendReads(uint32_t Reads) {
    ReadsOnHand -= static_cast<int32_t>(Reads);
  }

  void startTicking() {
    Accounted.store(Stamp::of(stamp().time(), Ticking).Bits);
  }
  /// Makes the thread precise, and returns the stretch that has ended. The
  /// caller gives it to a row.
  Stamp becomePrecise(uint64_t Now);
  /// For a thread that has become precise only for one clocked call. The call
  /// adds to the budget of reads only once it has lasted \p ShortWait.
  void grantReadsForCall(uint64_t Now, uint64_t ShortWait);

  /// A stretch of this many cycles or more may have been a wait, and so ends
  /// with a reading of the CPU clock.
  void setLongStretch(uint64_t Cycles) { LongStretch = Cycles << 2; }
  bool isLong(Stamp Seen, uint64_t Now) const {
    return Stamp::of(Now, Precise).Bits - Seen.Bits >= LongStretch;
  }

  /// From now on, the short stretches of this thread give looks to its stories.
  void startLooking() {
    if (NextLook == NoLooks)
      NextLook = 0;
  }
  bool isLookDue(uint64_t Now) const {
    return Stamp::of(Now, Precise).Bits >= NextLook;
  }
  /// Returns how many looks fall in the stretch from \p Seen to \p Now. They
  /// come at uneven gaps of \p Gap cycles on average.
  uint32_t takeLooks(Stamp Seen, uint64_t Now, uint64_t Gap);

private:
  static constexpr uint64_t NoLooks = UINT64_MAX;

  Atomic<uint64_t> Accounted;
  int32_t ReadsOnHand;
  uint32_t Reserve;
  /// These two are in the stamp's unit, a quarter of a cycle.
  uint64_t LongStretch, NextLook;
  uint64_t DrawnAt;
  uint32_t ClockedCalls;
};

} // namespace dwell

#endif
