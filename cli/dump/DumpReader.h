// Reads whole dumps. Any input is safe to read: what is malformed gives an
// error.

#ifndef DWELL_CLI_DUMP_DUMPREADER_H
#define DWELL_CLI_DUMP_DUMPREADER_H

#include "cli/dump/DumpList.h"
#include "cli/model/Recording.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/Error.h"

namespace dwell {

/// Adds up \p Dumps, telling \p Progress how many are done. It adds only the
/// sites of \p Ancestors. An error names the file and the cause.
llvm::Expected<Recording>
readDumps(llvm::ArrayRef<StoredDump> Dumps, Grouping Threads = Grouping::All,
          llvm::ArrayRef<StoredDump> Ancestors = {},
          llvm::function_ref<void(size_t)> Progress = {});

llvm::Expected<Recording> parseDump(llvm::StringRef Text,
                                    Grouping Threads = Grouping::All);

} // namespace dwell

#endif
