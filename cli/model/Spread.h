// How the durations of the calls of one timed function or phase are spread.
// Spreads add up exactly.

#ifndef DWELL_CLI_MODEL_SPREAD_H
#define DWELL_CLI_MODEL_SPREAD_H

#include <cstdint>
#include <map>

namespace dwell {

struct Spread {
  uint64_t Calls = 0;
  uint64_t MinNs = 0;
  uint64_t MaxNs = 0;
  /// The count in each bucket of rt/abi/DumpFormat.h.
  std::map<unsigned, uint64_t> Histogram;

  void add(const Spread &Other);
  void addCall(uint64_t Ns);

  /// The number of calls in the histogram.
  uint64_t counted() const;

  /// The duration of the call of rank \p Rank, from 1 for the shortest. It is
  /// the middle of its bucket, except for the longest call.
  uint64_t atRank(uint64_t Rank) const;

  /// The duration that \p Percent of the calls do not exceed.
  uint64_t percentile(uint64_t Percent) const;
  uint64_t medianNs() const { return percentile(50); }
  uint64_t p99Ns() const { return percentile(99); }

  /// Takes from both spreads the calls that they have in common. A call that
  /// was open in \p Earlier may be in a higher bucket here.
  void cancel(Spread &Earlier);

  /// Drops the empty buckets, and narrows the extremes to those that are left.
  void fitToHistogram();
};

} // namespace dwell

#endif
