#include "rt/phases/Spread.h"

namespace dwell {

void Spread::add(const SpreadView &Other) {
  if (!Calls.load() || Other.ShortestNs < ShortestNs.load())
    ShortestNs.store(Other.ShortestNs);
  LongestNs.store(max(LongestNs.load(), Other.LongestNs));
  Calls.add(Other.Calls);
  TotalNs.add(Other.TotalNs);
  for (unsigned I = 0; I < format::NumBuckets; ++I)
    if (Other.Buckets[I])
      Buckets[I].add(Other.Buckets[I]);
}

void Spread::zero() {
  Calls.store(0);
  TotalNs.store(0);
  LongestNs.store(0);
  for (Counter &Bucket : Buckets)
    Bucket.store(0);
}

uint64_t Spread::medianNs() const {
  unsigned Bucket = format::bucketOf(ShortestNs.load());
  for (uint64_t Below = 0; Bucket + 1 < format::NumBuckets; ++Bucket) {
    Below += Buckets[Bucket].load();
    if (Below * 2 >= Calls.load())
      break;
  }
  return format::bucketStart(Bucket);
}

void SpreadView::read(const Spread *Source) {
  Calls = 0;
  for (unsigned I = 0; I < format::NumBuckets; ++I)
    Calls += Buckets[I] = Source ? Source->Buckets[I].load() : 0;
  TotalNs = Calls ? Source->TotalNs.load() : 0;
  ShortestNs = Calls ? Source->ShortestNs.load() : UINT64_MAX;
  LongestNs = Calls ? Source->LongestNs.load() : 0;
}

void SpreadView::add(uint64_t Ns) {
  ++Calls;
  ++Buckets[format::bucketOf(Ns)];
  TotalNs += Ns;
  ShortestNs = min(ShortestNs, Ns);
  LongestNs = max(LongestNs, Ns);
}

} // namespace dwell
