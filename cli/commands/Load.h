// Finds and reads the dumps that DUMP arguments name, and applies every choice,
// so that no view has to. The order is --since, --process, --thread, --phase,
// --inside, --ignore, --focus and --hide.

#ifndef DWELL_CLI_COMMANDS_LOAD_H
#define DWELL_CLI_COMMANDS_LOAD_H

#include "cli/analysis/Runs.h"
#include "cli/analysis/Summarise.h"
#include "cli/dump/DumpSet.h"
#include "cli/symbols/KeptFiles.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"

namespace dwell {

struct LoadedProfile : Profile {
  /// The files that were read, which no output may replace.
  std::vector<std::string> Inputs{};
  /// These three allow the profile to be read again in parts. Sections lists
  /// those of Set that were chosen.
  std::shared_ptr<DumpSet> Set{};
  std::vector<const StoredSection *> Sections{};
  PathRules Rules{};
  /// It is empty unless Choices::NeedsUnused was set and could not be met.
  std::string WhyUnusedAreMissing{};
};

struct LoadedRuns : Runs {
  std::vector<std::string> Inputs;
};

/// Adds up \p Dumps, each a file or a folder. An empty list means the newest
/// run in the current folder. It is an error if they lack the chosen metric.
llvm::Expected<LoadedProfile> loadProfile(llvm::ArrayRef<std::string> Dumps,
                                          const Choices &Chosen = {},
                                          const KeptFiles &Kept = {});

/// The same for dumps that are listed already. Their baselines stand in for
/// Choices::Since.
llvm::Expected<LoadedProfile> loadProfile(DumpsToRead Given,
                                          const Choices &Chosen,
                                          const KeptFiles &Kept = {});

/// Fails if writing something that is no dump to \p Path would replace a dump
/// or one of \p Inputs.
llvm::Error checkSparesDumps(llvm::StringRef Path,
                             llvm::ArrayRef<std::string> Inputs);

/// Loads one side of a diff: a file or folder, which holds as many runs as its
/// dumps say. The caller checks the choices for misses. \p NeedsWork fills in
/// Runs::Work.
llvm::Expected<LoadedRuns> loadRuns(const std::string &Path, Choices Chosen,
                                    bool NeedsWork = false);

} // namespace dwell

#endif
