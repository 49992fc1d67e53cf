#include "rt/heap/Lanes.h"

namespace dwell::heap {

Lane &Lanes::join() {
  const uint64_t Before = NumThreads.fetchAdd(1);
  if (Before == 1)
    All[0].Mark.store(All[0].net());
  return All[Before % Count];
}

bool Lanes::lookForPeak() {
  int64_t Live = 0;
  for (const Lane &Each : *this)
    Live += Each.net();
  for (int64_t Seen; Live > (Seen = Peak.load());)
    if (Peak.replace(Seen, Live))
      return true;
  return false;
}

bool Lanes::passMark(Lane &Own) {
  const bool IsPeak = lookForPeak();
  // A small heap is looked at in small steps.
  const int64_t Step = clamp<int64_t>(Peak.load() / 64, 1024, Margin / 4);
  Own.Mark.store(NumThreads.load() > 1 ? Own.net() + Step : Peak.load());
  return IsPeak;
}

void Lanes::restart(bool ForgetsThreads) {
  for (Lane &Each : *this) {
    Each.Net.store(0);
    Each.Mark.store(0);
  }
  Peak.store(0);
  if (ForgetsThreads)
    NumThreads.store(0);
}

} // namespace dwell::heap
