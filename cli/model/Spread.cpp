#include "cli/model/Spread.h"

#include "cli/model/Metric.h"
#include "rt/abi/DumpFormat.h"

namespace dwell {

void Spread::add(const Spread &Other) {
  if (Other.Calls != 0) {
    MinNs = Calls == 0 ? Other.MinNs : std::min(MinNs, Other.MinNs);
    MaxNs = std::max(MaxNs, Other.MaxNs);
  }
  Calls += Other.Calls;
  for (const auto &[Bucket, Count] : Other.Histogram)
    Histogram[Bucket] += Count;
}

void Spread::addCall(uint64_t Ns) {
  add({1, Ns, Ns, {{format::bucketOf(Ns), 1}}});
}

uint64_t Spread::counted() const {
  uint64_t Count = 0;
  for (const auto &Bucket : Histogram)
    Count += Bucket.second;
  return Count;
}

uint64_t Spread::atRank(uint64_t Rank) const {
  if (Rank >= counted())
    return MaxNs;
  auto Bucket = Histogram.begin();
  for (uint64_t Seen = Bucket->second; Seen < Rank; Seen += Bucket->second)
    ++Bucket;
  const uint64_t Middle = (format::bucketStart(Bucket->first) +
                           format::bucketStart(Bucket->first + 1)) /
                          2;
  return std::min(std::max(Middle, MinNs), MaxNs);
}

uint64_t Spread::percentile(uint64_t Percent) const {
  const uint64_t Count = counted();
  return atRank(Count / 100 * Percent + (Count % 100 * Percent + 99) / 100);
}

void Spread::cancel(Spread &Earlier) {
  cancelCommon(Calls, Earlier.Calls);
  for (auto &[Bucket, Count] : Earlier.Histogram)
    if (const auto It = Histogram.find(Bucket); It != Histogram.end())
      cancelCommon(It->second, Count);
  for (auto &[Bucket, Count] : Earlier.Histogram)
    for (auto It = Histogram.upper_bound(Bucket);
         Count != 0 && It != Histogram.end(); ++It)
      cancelCommon(It->second, Count);
}

void Spread::fitToHistogram() {
  for (auto It = Histogram.begin(); It != Histogram.end();)
    It = It->second == 0 ? Histogram.erase(It) : std::next(It);
  if (Histogram.empty())
    return;
  if (const unsigned Next = Histogram.rbegin()->first + 1;
      Next != format::NumBuckets)
    MaxNs = std::min(MaxNs, format::bucketStart(Next) - 1);
  MinNs = std::min(
      std::max(MinNs, format::bucketStart(Histogram.begin()->first)), MaxNs);
}

} // namespace dwell
