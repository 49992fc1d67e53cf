#include "rt/process/Calibration.h"

#include "rt/threads/ClockSwitch.h"

#ifndef __x86_64__
extern "C" {
dwell::abi::Windows DWELL_START(dwell::abi::SiteCell *);
dwell::abi::Windows DWELL_FINISH(void *);
}
#endif

namespace dwell {
namespace {

constexpr int Batches = 10, PairsPerBatch = 32;

abi::SiteCell Probe;

/// The probes of an empty function on their slow paths, without the inline
/// checks.
[[gnu::noinline]] void emptyFunction() {
#ifdef __x86_64__
  register const void *R11 asm("r11") = &Probe;
  // clang-format off
  asm volatile("call *" DWELL_SYMBOL_NAME(DWELL_START) "@GOTPCREL(%%rip)\n\t"
               "call *" DWELL_SYMBOL_NAME(DWELL_FINISH) "@GOTPCREL(%%rip)"
               : "+r"(R11) : : "r10", "memory");
  // clang-format on
#else
  DWELL_FINISH(DWELL_START(&Probe).Caller);
#endif
}

} // namespace

void calibrate(Thread &Self, uint32_t PreciseReads) {
  Site *Where = unlistedSite("(calibration)");
  if (!Where)
    return;
  Probe = {abi::NoSlot, Where->Number + 1, 0};

  // The quickest batch counts, since noise only adds time.
  uint64_t Quickest = UINT64_MAX;
  for (int Batch = 0; Batch < Batches; ++Batch) {
    const uint64_t Start = Clock::now();
    for (int Pair = 0; Pair < PairsPerBatch; ++Pair)
      emptyFunction();
    Quickest = min(Quickest, since(Start, Clock::now()));
  }
  // The clock's two reads add one more read's time to the batch.
  TheReadCost.ScaledCycles =
      Quickest * ReadCost::Scale / (2 * PairsPerBatch + 1);
  setUpLongStretches();
  Where->IsListed.store(false);
  Self.clear();
  beginPrecise(Self, PreciseReads, Self.Life.CyclesAtStart);
}

} // namespace dwell
