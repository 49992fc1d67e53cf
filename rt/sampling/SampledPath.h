// Finds the whole path of a context that lies on an unknown path, by putting
// the counted functions on its stack in the place of each (unknown path).

#ifndef DWELL_RT_SAMPLING_SAMPLEDPATH_H
#define DWELL_RT_SAMPLING_SAMPLEDPATH_H

#include "rt/sampling/Unwinder.h"

namespace dwell {

/// Returns the row of that path, which it adds to the tree if need be. Such a
/// row has no calls, and gets time only from the reader of its samples. Where
/// \p Found is cut short, the path keeps its outer part unknown.
///
/// It returns null if a row has no frame and has counted functions both above
/// and below it, since nothing then tells which are which.
Row *sampledPathOf(Thread &Self, Row &Context, const Stack &Found);

} // namespace dwell

#endif
