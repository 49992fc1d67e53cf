// What the runtime says on standard error. Each complaint is one line.

#ifndef DWELL_RT_BASE_COMPLAINTS_H
#define DWELL_RT_BASE_COMPLAINTS_H

#include "rt/support/Text.h"

namespace dwell {

/// Notes which file standard error is, so that no complaint goes into another
/// that the program later opens in its place.
void noteStandardError();

void complainOfSetting(Text Variable, Text Value, Text Expected);
void complainOfDump(Text File, int Error);
void complainOfNewRoot(Text File);
void complainOfMemory();
void complainOfOtherAbi(unsigned Theirs, Text Library);

} // namespace dwell

#endif
