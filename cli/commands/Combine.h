// Writes the dumps of many processes as one.

#ifndef DWELL_CLI_COMMANDS_COMBINE_H
#define DWELL_CLI_COMMANDS_COMBINE_H

#include "cli/dump/DumpSet.h"
#include "cli/symbols/KeptFiles.h"

namespace dwell {

struct CombineOptions {
  /// Further folders in which to look for modules and debug files.
  std::vector<std::string> Binaries;
  KeptFiles Kept{};
  /// Unless it is empty, this replaces the run id of every process.
  std::string Run{};
  /// These are stored beside the dumps' own warnings.
  std::vector<std::string> Warnings{};
  /// For processes that have only just run: their user. The dump then gets the
  /// digests of SampledSources.h.
  std::optional<uint32_t> SourceOwner{};
};

/// Writes the dumps of \p Given as one that can still be split by process and
/// thread, each process less its baseline, with the names of the samples. A
/// process without a baseline counts whole.
///
/// Returns a warning for each module that could not be used.
llvm::Expected<std::vector<std::string>>
writeCombined(const DumpsToRead &Given, const CombineOptions &Options,
              llvm::raw_ostream &OS);

} // namespace dwell

#endif
