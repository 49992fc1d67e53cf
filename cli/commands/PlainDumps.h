// Decides what becomes of the dumps of a run's plain processes, which were
// never rebuilt. They wait in the run's inbox until it ends.
//
// Where all processes are plain, their dumps become one. Beside profiled ones,
// most are only the shells and tools around what the user came to measure, so
// only those with a noticeable share of the CPU time are kept.

#ifndef DWELL_CLI_COMMANDS_PLAINDUMPS_H
#define DWELL_CLI_COMMANDS_PLAINDUMPS_H

#include "cli/commands/Combine.h"
#include "cli/commands/MissingDumps.h"

namespace dwell {

/// Puts the dumps in their places, and adds them to the files of \p Run. CPU
/// time that is left out adds a warning to its news.
void placePlainDumps(EndedRun &Run, RunInbox &Mailbox, CombineOptions Options);

} // namespace dwell

#endif
