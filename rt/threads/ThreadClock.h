// Gives each stretch of a thread's time to one row, by one of two means.
//
// While the thread is precise, every probe reads the clock. While it ticks, no
// probe does, and the ticker samples its current row instead. One word says up
// to when time is accounted for and by whom; a stretch is claimed by moving
// that word on, so that none is given twice. Time is an argument throughout.

#ifndef DWELL_RT_THREADS_THREADCLOCK_H
#define DWELL_RT_THREADS_THREADCLOCK_H

#include "rt/tree/CallTree.h"

namespace dwell {

class ThreadClock {
public:
  enum Mode : uint8_t {
    Precise,
    Ticking,
    /// No longer sampled: it has run no probe since it was recalled.
    Dozing,
  };

  /// A reading of the word.
  struct Stamp {
    uint64_t Bits;

    static Stamp of(uint64_t Time, Mode How) { return {Time << 2 | How}; }
    Mode mode() const { return Mode(Bits & 3); }
    uint64_t time() const { return Bits >> 2; }
  };

  /// Precise reads that a thread may save up, and so the most that a short
  /// program can make and still be timed exactly.
  static constexpr uint32_t MaxReserve = 40'000;
  /// What a recalled thread gets to find out whether its calls have thinned.
  static constexpr uint32_t TrialReads = 1024;
  /// Precise reads may take one part in this many of a thread's time.
  static constexpr uint32_t OverheadParts = 50;

  void start(uint64_t Now, uint32_t Reads);
  Stamp stamp() const { return {Accounted.load()}; }

  // For the thread itself.

  /// Gives the time from \p Seen to \p Current, unless a signal handler already
  /// has. False when the reads on hand are spent.
  bool charge(Row &Current, Stamp Seen, uint64_t Now) {
    if (DWELL_LIKELY(Accounted.replaceLocally(Seen.Bits,
                                              Stamp::of(Now, Precise).Bits))) {
      Current.Columns[PreciseCycles].add(since(Seen.time(), Now));
      Current.Columns[ClockReads].add(1);
    }
    return --ReadsOnHand > 0;
  }

  /// Gives the time from \p Seen to nobody, because the runtime spent it.
  void discard(Stamp Seen, uint64_t Now) {
    Accounted.replaceLocally(Seen.Bits, Stamp::of(Now, Precise).Bits);
  }

  /// Draws on the reads that the time gone by has earned. False if too few.
  bool drawReads(uint64_t Now, uint64_t CyclesPerRead);
  void grantReads(uint32_t Reads) { ReadsOnHand = static_cast<int32_t>(Reads); }

  void startTicking();
  void stopTicking(Row &Current, uint64_t Now);

  // For the ticker.

  enum class Verdict : uint8_t { GoOn, Recall, Drop };

  /// A tick's time, that of the tick before, and the usual gap between two.
  struct Tick {
    uint64_t Now, Previous, Period;
  };

  /// Gives the time since the last tick to \p Current. \p IsIdle says that the
  /// thread has not answered its recall.
  Verdict sample(Row &Current, const Tick &When, bool IsIdle);

  /// Ticks in one row, and in all, after which a thread is recalled.
  static constexpr uint32_t TicksInOneRow = 5, TicksPerTrial = 100;

private:
  Atomic<uint64_t> Accounted;
  int32_t ReadsOnHand;
  uint32_t Reserve;
  uint64_t DrawnAt;

  Atomic<bool> JustStarted;
  uint32_t TicksSoFar, TicksInLastRow;
  const Row *LastRow;
  /// Time given out before it had passed.
  uint64_t Advance;
  /// How much of that the last recall took back, and when.
  uint64_t Repaid, RepaidAt;
};

} // namespace dwell

#endif
