#include "rt/process/Calibration.h"

#include "rt/abi/SlowPaths.h"

namespace dwell {
namespace {

constexpr int Batches = 10, PairsPerBatch = 32;

struct {
  abi::SiteRecord Record;
  abi::SiteCell Cell;
} Probe;

[[gnu::noinline]] void emptyFunction() {
  abi::finishSlowly(abi::startSlowly(Probe.Record));
}

} // namespace

void calibrate(Thread &Self, uint32_t PreciseReads) {
  const Site *Where = unlistedSite("(calibration)");
  if (!Where)
    return;
  Probe.Cell = {abi::NoSlot, Where->Number + 1};
  Probe.Record.Cell.Offset = sizeof Probe.Record;

  // The quickest batch, since noise only adds. The first ones also warm up.
  uint64_t Quickest = UINT64_MAX;
  for (int Batch = 0; Batch < Batches; ++Batch) {
    const uint64_t Start = Clock::now();
    for (int Pair = 0; Pair < PairsPerBatch; ++Pair)
      emptyFunction();
    Quickest = min(Quickest, since(Start, Clock::now()));
  }
  // The clock's two reads add one more read's time to the batch.
  Thread::ScaledReadCost =
      Quickest * Thread::CostScale / (2 * PairsPerBatch + 1);
  Self.clear();
  Self.begin(PreciseReads);
}

} // namespace dwell
