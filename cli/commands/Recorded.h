// Passes what a recorder has gathered to the reader of dumps.

#ifndef DWELL_CLI_COMMANDS_RECORDED_H
#define DWELL_CLI_COMMANDS_RECORDED_H

#include "cli/dump/DumpSet.h"
#include "cli/live/Recorder.h"

namespace dwell {

/// Returns a sentence for each cause of loss in \p Recorded.
std::vector<std::string> warningsOf(const Stretch &Recorded);

/// It is an error if the stretch holds nothing.
llvm::Expected<DumpsToRead> listStretch(const Stretch &Recorded);

/// Adds the root folder of a process in a container to \p Binaries.
std::vector<std::string> withRootOf(const Recorder &Session,
                                    std::vector<std::string> Binaries);

} // namespace dwell

#endif
