// Makes sure that a process has one profile.
//
// A program and its libraries may each hold a copy of the runtime, with symbols
// that the others cannot see. The copies find each other by an ELF note and
// choose a primary, to which the rest pass every call. The other copies keep
// their latches closed and an empty window current, so that every probe which
// is bound to them takes its slow path.

#ifndef DWELL_RT_ENTRY_COPIES_H
#define DWELL_RT_ENTRY_COPIES_H

#include "rt/abi/EntryPoints.h"
#include "rt/support/Atomic.h"

namespace dwell {

/// This copy's table.
extern const abi::EntryPoints OwnEntryPoints;

// NOLINTNEXTLINE(readability-identifier-naming): the note names it.
extern "C" abi::Copy dwellThisCopy;

/// Libraries' constructors run before the program's. So that they too leave a
/// dump, the first of them does what this copy's constructor would.
void setUpForLibrary();

/// Whether the runtime has been set up, by this copy or through it.
bool hasBeenConstructed();

const abi::EntryPoints &choosePrimary();

inline const abi::EntryPoints &primary() {
  const abi::EntryPoints *Chosen =
      __atomic_load_n(&dwellThisCopy.Primary, __ATOMIC_ACQUIRE);
  return DWELL_LIKELY(Chosen) ? *Chosen : choosePrimary();
}

} // namespace dwell

#endif
