#include "rt/collect/CountSum.h"

#include "rt/collect/EndedThreads.h"
#include "rt/threads/Registry.h"

namespace dwell {

uint64_t sumOfCounts() {
  const Moment Now = TheStopwatch.now();
  uint64_t Sum = Now.Epoch;
  auto Add = [&](Figures &Measured) {
    const auto &Rows = Measured.Tree.rows();
    for (uint32_t I = 0, Count = Rows.size(); I < Count; ++I)
      if (const Row &Each = *Rows.at(I); Each.Callee.load()) {
        const abi::HeapFigures Heap = heapFiguresOf(Each);
        Sum += Each.counts()[Calls] + Heap.Allocs + Heap.FreedBytes;
      }
    Measured.PhaseTree.forEachPhase(
        Now, [&](int32_t, const Name &, const PhaseView &Seen) {
          Sum += Seen.Calls;
        });
    Measured.NamedCounters.forEach(
        Now.Epoch,
        [&](const Name &Label, int64_t Value) { Sum += Label.Hash * Value; });
  };
  TheThreads.forEach([&](Thread &Each) { Add(Each.Measured); });
  TheEndedThreads.forEach(Add);
  return Sum;
}

} // namespace dwell
