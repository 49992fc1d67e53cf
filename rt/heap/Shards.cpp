#include "rt/heap/Shards.h"

namespace dwell::heap {

Shard &Shards::join() {
  const uint64_t Before = NumThreads.fetchAdd(1);
  if (Before == 1)
    All[0].Trigger.store(All[0].net());
  return All[Before % Count];
}

bool Shards::lookForPeak() {
  int64_t Live = 0;
  for (const Shard &Each : *this)
    Live += Each.net();
  for (int64_t Seen; Live > (Seen = Peak.load());)
    if (Peak.replace(Seen, Live))
      return true;
  return false;
}

bool Shards::passTrigger(Shard &Own) {
  const bool IsPeak = lookForPeak();
  // A small heap is looked at in small steps.
  const int64_t Step = clamp<int64_t>(Peak.load() / 64, 1024, Margin / 4);
  Own.Trigger.store(NumThreads.load() > 1 ? Own.net() + Step : Peak.load());
  return IsPeak;
}

void Shards::restart(bool ForgetsThreads) {
  for (Shard &Each : *this) {
    Each.Net.store(0);
    Each.Trigger.store(0);
  }
  Peak.store(0);
  if (ForgetsThreads)
    NumThreads.store(0);
}

} // namespace dwell::heap
