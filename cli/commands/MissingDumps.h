// Says why processes of `dwell run` left no dump.

#ifndef DWELL_CLI_COMMANDS_MISSINGDUMPS_H
#define DWELL_CLI_COMMANDS_MISSINGDUMPS_H

#include "cli/commands/Preload.h"
#include "cli/live/RunInbox.h"

namespace dwell {

struct EndedRun {
  llvm::ArrayRef<std::string> Words;
  /// The value of DWELL_OUT.
  std::string Pattern;
  ProgramKind Kind;
  /// Whether programs that were not rebuilt were given the runtime.
  bool Preloads;
  int Status;
  RunNews News;
  std::vector<std::string> Files;
};

/// Whether a profiled program has said that it took part.
bool hadProfiledProcess(const EndedRun &Run);

/// Returns a sentence for each cause. There is at least one if the run has no
/// files. \p AreAllPlain says that its files are of plain processes alone.
std::vector<std::string> explainMissingDumps(const EndedRun &Run,
                                             bool AreAllPlain);

} // namespace dwell

#endif
