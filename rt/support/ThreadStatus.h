#ifndef DWELL_RT_SUPPORT_THREADSTATUS_H
#define DWELL_RT_SUPPORT_THREADSTATUS_H

#include "rt/support/Text.h"

namespace dwell {

/// Sets \p Out to the number after \p Key in what /proc says of the calling
/// thread. Returns false if it says no such thing.
bool readOwnStatus(Text Key, uint64_t &Out);

} // namespace dwell

#endif
