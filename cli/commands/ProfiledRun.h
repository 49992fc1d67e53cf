// Runs a program, and finds the dumps that it and its children left.

#ifndef DWELL_CLI_COMMANDS_PROFILEDRUN_H
#define DWELL_CLI_COMMANDS_PROFILEDRUN_H

#include "cli/commands/Combine.h"
#include "cli/dump/DumpFinder.h"
#include "cli/live/FileKeeper.h"
#include "cli/support/Child.h"

namespace dwell {

struct RunRequest {
  llvm::ArrayRef<std::string> Words;
  /// An absolute value for DWELL_OUT.
  std::string Pattern;
  /// For the dumps of plain processes.
  CombineOptions Naming{};
  /// Programs that were not rebuilt are given the runtime.
  bool SamplesPlain = false;
  bool RecordsHeap = false;
  ChildStreams Streams = ChildStreams::Shared;
  /// It is called several times a second while the program runs.
  llvm::function_ref<void()> Meanwhile{};
};

struct RunResult {
  int Status;
  FileList Files;
  /// The paths in Kept last as long as this.
  std::unique_ptr<FileKeeper> Keeper;
  KeptFiles Kept;
  /// Why dumps are missing. There is at least one sentence if all are.
  std::vector<std::string> Losses;
};

/// \p Standard is where a dump for /dev/stdout goes. It is an error only if the
/// program could not be started.
llvm::Expected<RunResult> runProfiled(const RunRequest &Request,
                                      llvm::raw_ostream &Standard);

} // namespace dwell

#endif
