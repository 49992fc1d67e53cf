// Where the time of one call went, in a fixed amount of memory.
//
// A story is made of *looks*. A look gives some time to one row: exactly, for a
// long stretch that the clock has timed, or as an estimate, for a tick or for
// one of many short stretches.

#ifndef DWELL_RT_LATENCY_STORY_H
#define DWELL_RT_LATENCY_STORY_H

#include "rt/support/Atomic.h"

namespace dwell {

struct Row;

/// A look, or the sum of like ones.
struct RowTime {
  const Row *Context;
  uint64_t Ns, WaitNs;
  bool IsExact;
};

/// Zeroed memory is an empty story.
class Story {
public:
  static constexpr uint32_t MaxRows = 64;

  void addLook(const RowTime &Look) {
    NumEstimates += !Look.IsExact;
    add(Look);
  }
  /// Another thread may be changing \p Other.
  void add(const Story &Other);

  /// Scales the estimates to fill what the exact parts leave of \p DurationNs.
  /// A few short looks are not stretched over a long time, so some may remain.
  void fit(uint64_t DurationNs);

  Story &clear() {
    Size = 0;
    NumEstimates = 0;
    return *this;
  }

  /// For looks that were added up before they came here.
  void addSum(const RowTime &Sum) { add(Sum); }
  void countEstimates(uint64_t Count) { NumEstimates += Count; }

  /// How many looks were estimates.
  uint64_t numEstimates() const { return NumEstimates; }
  RowTime *begin() { return Rows; }
  RowTime *end() { return Rows + Size; }
  const RowTime *begin() const { return Rows; }
  const RowTime *end() const { return Rows + Size; }

  /// For FreeList.
  Story *Next;

private:
  void add(const RowTime &New);
  void joinSmallest();

  uint64_t Size, NumEstimates;
  RowTime Rows[MaxRows + 1];
};

} // namespace dwell

#endif
