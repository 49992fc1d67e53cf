// What the threads of a process did between two of its dumps.

#ifndef DWELL_CLI_MODEL_DIFFERENCE_H
#define DWELL_CLI_MODEL_DIFFERENCE_H

#include "cli/model/Recording.h"

namespace dwell {

/// Takes the tracks of \p Earlier from those of \p Later. Both are grouped by
/// thread, and no dwell_reset came between them. Of the slow calls and events,
/// it leaves those that had not ended when \p Earlier was written.
void subtractTracks(Section &Later, const Section &Earlier,
                    const PhasePaths &Paths);

} // namespace dwell

#endif
