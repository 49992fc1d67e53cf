// Finds the program or library that an address belongs to.

#ifndef DWELL_RT_SAMPLING_MODULES_H
#define DWELL_RT_SAMPLING_MODULES_H

#include "rt/sampling/CodeOwners.h"
#include "rt/tree/SampleTable.h"

namespace dwell {

/// Notes where the program itself is. It must come before the other two.
void noteProgramModule();

/// \p Address is that of the instruction which a signal has just interrupted,
/// so its module cannot be unloaded meanwhile. It takes no lock.
Instruction locate(uintptr_t Address, UnwindIndex &Index);

/// Returns the module that holds \p Data, or null. It takes the loader's lock,
/// so it is for constructors.
Instruction placeOfData(const void *Data);

} // namespace dwell

#endif
