// How long the calls of a timed function or a phase took.

#ifndef DWELL_RT_PHASES_SPREAD_H
#define DWELL_RT_PHASES_SPREAD_H

#include "rt/abi/DumpFormat.h"
#include "rt/support/Atomic.h"

namespace dwell {

struct SpreadView;

/// One thread writes it, and any may read.
struct Spread {
  Counter Calls, TotalNs;
  Atomic<uint64_t> ShortestNs, LongestNs;
  Counter Buckets[format::NumBuckets];

  void record(uint64_t Ns) {
    if (!Calls.load() || Ns < ShortestNs.load())
      ShortestNs.store(Ns);
    if (Ns > LongestNs.load())
      LongestNs.store(Ns);
    Calls.add(1);
    TotalNs.add(Ns);
    Buckets[format::bucketOf(Ns)].add(1);
  }

  void add(const SpreadView &Other);
  void zero();
  /// The start of the bucket that holds the median.
  uint64_t medianNs() const;
};

/// A copy, in which Calls is the sum of the buckets even while the thread goes
/// on. It is too big for a signal stack.
struct SpreadView {
  uint64_t Calls = 0, TotalNs = 0, ShortestNs = 0, LongestNs = 0;
  uint64_t Buckets[format::NumBuckets];

  /// Null is a spread without calls.
  void read(const Spread *Source);
  void add(uint64_t Ns);
};

} // namespace dwell

#endif
