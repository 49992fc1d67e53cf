// Reads a run again program by program, for the gate on work.

#ifndef DWELL_CLI_COMMANDS_LOADWORK_H
#define DWELL_CLI_COMMANDS_LOADWORK_H

#include "cli/commands/Load.h"

namespace dwell {

/// Adds the programs of \p Run, which is the sum of \p Repeats runs, to
/// Runs::Work. \p Entries is what Runs::add returned for it. It needs
/// Choices::UsesWorkByLine.
llvm::Error addWorkOfPrograms(const LoadedProfile &Run, Choices Chosen,
                              llvm::ArrayRef<uint32_t> Entries, size_t Repeats,
                              Runs &Side);

} // namespace dwell

#endif
