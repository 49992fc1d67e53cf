// What the runtime says on standard error. Each complaint is one line.

#ifndef DWELL_RT_BASE_COMPLAINTS_H
#define DWELL_RT_BASE_COMPLAINTS_H

#include "rt/support/Text.h"

namespace dwell {

/// Notes which file standard error is, so that no complaint goes into another
/// that the program later opens in its place.
void noteStandardError();

/// These stand in the place of an errno value when another user of a shared
/// folder owns a file, or a link among the folders of its path.
inline constexpr int ForeignFile = -1, ForeignFolder = -2;

void complainOfSetting(Text Variable, Text Value, Text Expected);
/// \p Instead is where the dump went, if anywhere.
void complainOfDump(Text File, int Error, Text Instead);
void complainOfNewRoot(Text File);
void complainOfMemory();
void complainOfOtherAbi(unsigned Theirs, Text Library);

} // namespace dwell

#endif
