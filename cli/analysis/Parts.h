// A profile split by thread or by process. Parts are made one at a time, so a
// thousand ranks need memory for one.

#ifndef DWELL_CLI_ANALYSIS_PARTS_H
#define DWELL_CLI_ANALYSIS_PARTS_H

#include "cli/analysis/Load.h"

#include "llvm/ADT/STLFunctionalExtras.h"

namespace dwell {

struct Part {
  /// Short, for a table's cell: `rank 3`, `pid 81`.
  std::string Id;
  /// The program or the thread's name, with the id.
  std::string Title;
  uint64_t WallNs = 0;
  uint64_t CpuNs = 0;
  /// Without unused functions.
  Profile Own;
};

using PartVisitor = llvm::function_ref<void(const Part &)>;

/// By rank, then by start. A rank includes the processes that it started, and a
/// process the programs that it ran with exec. A merged dump is one part.
llvm::Error forEachProcess(llvm::ArrayRef<std::string> Files, Times Kind,
                           PartVisitor Visit);

/// Process by process, the busiest thread first.
llvm::Error forEachThread(llvm::ArrayRef<std::string> Files, Times Kind,
                          PartVisitor Visit);

} // namespace dwell

#endif
