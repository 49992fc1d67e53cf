// Gives each stretch of a thread's time to one row.
//
// While the thread is precise, every probe reads the clock. While it ticks, no
// probe does, and each tick gives the time gone by to the row that is current.
// One word, the stamp, holds the state and the time up to which all has been
// given out. The thread, its signal handlers and the ticker each claim a
// stretch by a compare-and-swap of that word, so none is given twice. Times are
// arguments, so that tests can choose them.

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

inline ReadCost TheReadCost;

class ThreadClock {
public:
  enum Mode : uint8_t {
    Precise,
    Ticking,
    /// It gets no more ticks, because it has run no probe since its recall.
    Idle,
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

  void start(uint64_t Now, uint32_t Reads);
  Stamp stamp() const { return {Accounted.load()}; }
  bool isTicking() const { return stamp().mode() == Ticking; }

  // For the thread itself.

  /// Gives the time since \p Seen to \p Current, unless a signal handler
  /// already has. Returns false when the reads on hand are spent.
  bool charge(Row &Current, Stamp Seen, uint64_t Now) {
    if (DWELL_LIKELY(Accounted.replaceLocally(Seen.Bits,
                                              Stamp::of(Now, Precise).Bits))) {
      Current.Columns[PreciseCycles].add(since(Seen.time(), Now));
      Current.Columns[ScaledProbeCycles].add(ScaledReadCost);
    }
    return --ReadsOnHand > 0;
  }

  /// Gives the time since \p Seen to \p Current as probe cost, which a reader
  /// takes off again.
  void chargeProbe(Row &Current, Stamp Seen, uint64_t Now) {
    if (Accounted.replaceLocally(Seen.Bits, Stamp::of(Now, Precise).Bits)) {
      const uint64_t Cycles = since(Seen.time(), Now);
      Current.Columns[PreciseCycles].add(Cycles);
      Current.Columns[ScaledProbeCycles].add(Cycles * ReadCost::Scale);
    }
  }

  /// Gives the time since \p Seen to no row, because the runtime spent it.
  void discard(Stamp Seen, uint64_t Now) {
    Accounted.replaceLocally(Seen.Bits, Stamp::of(Now, Precise).Bits);
  }

  /// Adds the reads that the time gone by allows to the budget, and takes some
  /// on hand. Returns false if the budget holds too few.
  bool drawReads(uint64_t Now, uint64_t CyclesPerRead);
  void grantReads(uint32_t Reads) {
    GrantedAt.store(stamp().time());
    Granted = ReadsOnHand = static_cast<int32_t>(Reads);
  }

  /// Counts other work against the reads on hand.
  void spendReads(uint32_t Reads) {
    Granted -= static_cast<int32_t>(Reads);
    ReadsOnHand -= static_cast<int32_t>(Reads);
  }

  /// Sets the cost of the reads to come. It is \p AtStart, unless those since
  /// the last grant were quicker even with the code between them. A core that
  /// was busy at start can have made that cost twice what it is now.
  void reviseReadCost(ReadCost AtStart);

  void startTicking();
  /// Gives the time since the last tick to \p Current, and returns it.
  uint64_t stopTicking(Row &Current, uint64_t Now);
  /// Becomes precise for one timed call. The time since the last tick goes to
  /// no row now, since it was spent in many; later ticks make up for it.
  /// The call adds to the budget of reads only once it has lasted \p ShortWait.
  void suspendTicking(uint64_t Now, uint64_t ShortWait);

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

  // For the ticker.

  /// What the ticker does next: tick the thread again, recall it, or drop it
  /// from its list.
  enum class Verdict : uint8_t { GoOn, Recall, Drop };

  /// A tick's time, that of the tick before, and the usual gap between two.
  struct Tick {
    uint64_t Now, Previous, Period;
  };

  /// Gives the time since the last tick to \p Current, and sets \p Given to it.
  /// \p IsIdle says that the thread has run no probe since its recall.
  Verdict tick(Row &Current, const Tick &When, bool IsIdle, uint64_t &Given);

  /// A thread is recalled after this many ticks in one row, or this many in
  /// all.
  static constexpr uint32_t TicksInOneRow = 5, TicksPerTrial = 100;

private:
  static constexpr uint64_t NoLooks = UINT64_MAX;

  Atomic<uint64_t> Accounted;
  int32_t ReadsOnHand;
  uint32_t Reserve;
  /// These two are in the stamp's unit, a quarter of a cycle.
  uint64_t LongStretch, NextLook;
  uint64_t ScaledReadCost;
  uint64_t DrawnAt;
  /// The time and size of the last grant, less what other work has taken of it.
  Atomic<uint64_t> GrantedAt;
  int32_t Granted;
  uint16_t Suspensions;

  Atomic<bool> JustStarted;
  uint32_t TicksSoFar, TicksInLastRow;
  const Row *LastRow;
  /// How much more the ticks have given out than has passed. A tick that ends
  /// in a recall is shortened to make up for it.
  Atomic<int64_t> Advance;
  /// By how much the last such tick was shortened, and when.
  int64_t Repaid;
  uint64_t RepaidAt;
};

} // namespace dwell

#endif
