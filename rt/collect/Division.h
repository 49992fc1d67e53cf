// Divides the times whose totals the kernel gives among a thread's rows.
// docs/time.md gives the model. Totals are arguments, so that tests can choose
// them. Everything here needs the ProfileLock.

#ifndef DWELL_RT_COLLECT_DIVISION_H
#define DWELL_RT_COLLECT_DIVISION_H

#include "rt/threads/WaitMeter.h"
#include "rt/tree/LookTable.h"

namespace dwell {

/// The wait in a stretch that has not ended. Its row is null if there is none.
struct OpenWait {
  const Row *Context;
  Wait SoFar;
};

/// Gives each entry its parts of the kernel's \p NoCoreNs. They may
/// exceed the row's wait, which the caller checks.
void divideNoCore(LookTable &Table, uint64_t NoCoreNs, const OpenWait &Open);

/// Sets what each entry is Shown to have of \p Whole, which is all of the
/// thread's unclocked time. Only what no final division has given out is
/// divided.
void divideUnclocked(LookTable &Table, const Estimate &Whole);

} // namespace dwell

#endif
