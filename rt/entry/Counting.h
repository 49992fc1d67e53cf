// Counts a call at a cell, for probes and coroutines alike.

#ifndef DWELL_RT_ENTRY_COUNTING_H
#define DWELL_RT_ENTRY_COUNTING_H

#include "rt/sampling/CodeOwners.h"
#include "rt/threads/SlowPaths.h"
#include "rt/tree/SiteLists.h"

namespace dwell {

/// Tells samples whose code a function's first probe is in.
[[gnu::noinline]] inline void noteFunction(abi::SiteCell &Cell,
                                           uintptr_t From) {
  abi::SiteTable &Table = abi::SiteTable::of(Cell, Cell.index());
  // A probe can come before its object's constructor.
  auto *Home =
      static_cast<Module *>(__atomic_load_n(&Table.Home, __ATOMIC_ACQUIRE));
  Site *Owner = Home ? siteOf(Cell) : nullptr;
  if (!Owner)
    return;
  if (!TheSettings.WhyNoSamples)
    noteProbeAddress(*Owner, *Home, From - Table.Bias);
  // From here on other threads run the function without noting it.
  __atomic_fetch_and(&Cell.Place, ~abi::SiteCell::StartsFunction,
                     __ATOMIC_RELAXED);
}

/// \p From is 0 unless the probe is the first in its function.
inline void noteIfFirst(abi::SiteCell &Cell, uintptr_t From) {
  if (From && DWELL_UNLIKELY(__atomic_load_n(&Cell.Place, __ATOMIC_RELAXED) &
                             abi::SiteCell::StartsFunction))
    noteFunction(Cell, From);
}

inline Step countAt(Thread &Self, Window &Caller, abi::SiteCell &Cell,
                    uint64_t Hits, uintptr_t From) {
  noteIfFirst(Cell, From);
  return count(Self, Caller,
               __atomic_load_n(&Cell.SlotOffset, __ATOMIC_RELAXED), Cell, Hits);
}

/// A cell has its site once its StartCall has run, unless memory ran out.
inline const Site *siteOfStarted(const abi::SiteCell &Cell) {
  const uint32_t Number = __atomic_load_n(&Cell.SiteNumber, __ATOMIC_ACQUIRE);
  return Number ? allSites().at(Number - 1) : nullptr;
}

} // namespace dwell

#endif
