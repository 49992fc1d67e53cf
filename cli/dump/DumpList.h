// Which dumps a file holds, and who wrote them. It holds several if several
// processes wrote to one pipe.

#ifndef DWELL_CLI_DUMP_DUMPLIST_H
#define DWELL_CLI_DUMP_DUMPLIST_H

#include "cli/dump/LineSource.h"
#include "cli/model/Process.h"

#include <vector>

namespace dwell {

struct PipeCopy;

/// A dump that can be read any number of times.
struct StoredDump {
  std::string File;
  LineSource::Position Start{};
  /// Only a merged dump has more than one.
  std::vector<Process> Processes;
  /// If File is a pipe, this temporary file holds what it gave.
  std::shared_ptr<const PipeCopy> Copy;

  /// Returns a source whose next line is the dump's first.
  llvm::Expected<std::unique_ptr<LineSource>> open() const;
};

using DumpList = std::vector<StoredDump>;

/// Lists the dumps in \p Files. Of those that one process wrote to one file, it
/// lists only the last. Faults within a dump are left for its reader to find.
llvm::Expected<DumpList> listDumps(llvm::ArrayRef<std::string> Files);
llvm::Expected<DumpList> listDumps(LineSource &Source);

/// Returns the processes that wrote the first dump in \p File. It reads only
/// the first lines.
llvm::Expected<std::vector<Process>> readProcesses(llvm::StringRef File);

} // namespace dwell

#endif
