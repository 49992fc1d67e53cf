// Which slow calls and events belong to the time after an earlier dump.

#ifndef DWELL_CLI_MODEL_LATERCALLS_H
#define DWELL_CLI_MODEL_LATERCALLS_H

#include "cli/model/Recording.h"

namespace dwell {

/// Takes from \p Later the slow calls and events that had ended when \p Earlier
/// was written. The spreads must have been subtracted. Their extremes become
/// exact where a slow call that is left gives them.
void keepLaterCalls(Section &Later, const Section &Earlier,
                    const PhasePaths &Paths);

} // namespace dwell

#endif
