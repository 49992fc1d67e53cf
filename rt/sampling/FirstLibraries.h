// The libraries that the program started with, which the loader never unloads.

#ifndef DWELL_RT_SAMPLING_FIRSTLIBRARIES_H
#define DWELL_RT_SAMPLING_FIRSTLIBRARIES_H

#include <stdint.h>

namespace dwell {

/// Returns an address in the last of them, or 0 if none is known. All that come
/// before it in the loader's list are among them. It takes the loader's lock.
uintptr_t findLastOfFirstLibraries();

} // namespace dwell

#endif
