// Finds, reads and summarises the dumps that DUMP arguments name.

#ifndef DWELL_CLI_COMMANDS_LOAD_H
#define DWELL_CLI_COMMANDS_LOAD_H

#include "cli/analysis/Runs.h"
#include "cli/analysis/Summarise.h"
#include "cli/dump/DumpList.h"
#include "cli/support/Terminal.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"

namespace dwell {

struct LoadedProfile : Profile {
  /// The files that were read, which no output may replace.
  std::vector<std::string> Inputs{};
  DumpList Dumps{};
  /// It is empty unless Choices::NeedsUnused was set and could not be met.
  std::string WhyUnusedAreMissing{};
};

/// Adds up \p Dumps, each a file or a folder. An empty list means the newest
/// run in the current folder. It is an error if they lack the chosen metric.
/// Naming many samples shows its progress on \p Progress.
llvm::Expected<LoadedProfile> loadProfile(llvm::ArrayRef<std::string> Dumps,
                                          const Choices &Chosen = {},
                                          const Terminal *Progress = nullptr);

/// Fails if writing something that is no dump to \p Path would replace a dump
/// or one of the inputs of \p P.
llvm::Error checkSparesDumps(llvm::StringRef Path, const LoadedProfile &P);

/// Loads one side of a diff: a file or folder, which holds as many runs as its
/// dumps say.
llvm::Expected<Runs> loadRuns(const std::string &Path, const Choices &Chosen);

} // namespace dwell

#endif
