// Decides when a ticking thread is recalled, so that it finds out whether its
// calls have become rare enough for the clock.

#ifndef DWELL_RT_THREADS_RECALLRULE_H
#define DWELL_RT_THREADS_RECALLRULE_H

#include <stdint.h>

namespace dwell {

struct Row;

/// It belongs to whoever gives the thread its ticks.
class RecallRule {
public:
  /// A trial costs about 30 µs. With a tick every 5 ms, these keep the trials
  /// of a thread that stays dense under 0.2% of its time.
  static constexpr uint32_t TicksInOneRow = 4, TicksPerTrial = 50;

  /// Notes a tick in \p Current during the stretch that began at \p Start.
  /// Returns whether the thread is to be recalled.
  bool noteTick(const Row &Current, uint64_t Start) {
    if (Start != StretchStart)
      InStretch = InLastRow = 0;
    StretchStart = Start;
    InLastRow = LastRow == &Current ? InLastRow + 1 : 1;
    LastRow = &Current;
    return ++InStretch >= TicksPerTrial || InLastRow >= TicksInOneRow;
  }

private:
  uint64_t StretchStart;
  const Row *LastRow;
  uint32_t InStretch, InLastRow;
};

} // namespace dwell

#endif
