// Says why processes of `dwell run` left no dump.

#ifndef DWELL_CLI_COMMANDS_MISSINGDUMPS_H
#define DWELL_CLI_COMMANDS_MISSINGDUMPS_H

#include "cli/live/RunInbox.h"

namespace dwell {

struct EndedRun {
  llvm::ArrayRef<std::string> Words;
  /// The value of DWELL_OUT.
  std::string Pattern;
  int Status;
  RunNews News;
  std::vector<std::string> Files;
};

/// Returns a sentence for each cause. There is at least one if the run has no
/// files.
std::vector<std::string> explainMissingDumps(const EndedRun &Run);

} // namespace dwell

#endif
