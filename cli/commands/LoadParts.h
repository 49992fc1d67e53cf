// Reads dumps one process at a time, so that a thousand ranks need only the
// memory of one.

#ifndef DWELL_CLI_COMMANDS_LOADPARTS_H
#define DWELL_CLI_COMMANDS_LOADPARTS_H

#include "cli/analysis/Parts.h"
#include "cli/commands/Load.h"

#include "llvm/Support/Error.h"

namespace dwell {

/// Visits the processes of \p All by rank, then by start time. A rank includes
/// the processes that it started, and a process the programs that it ran with
/// exec. The members of a crowd are visited, and then their sum.
llvm::Error forEachProcess(const LoadedProfile &All, const Choices &Chosen,
                           PartVisitor Visit);

/// Visits the threads process by process, the busiest of each first. Those of a
/// crowd are summed by name.
llvm::Error forEachThread(const LoadedProfile &All, const Choices &Chosen,
                          PartVisitor Visit);

/// Visits the chosen threads of each process as they were recorded.
llvm::Error forEachSection(const LoadedProfile &All, const Choices &Chosen,
                           llvm::function_ref<void(Section)> Visit,
                           bool WithTimelines = false);

} // namespace dwell

#endif
