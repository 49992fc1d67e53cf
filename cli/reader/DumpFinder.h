// Which files a DUMP argument stands for, and which of them are one run.

#ifndef DWELL_CLI_READER_DUMPFINDER_H
#define DWELL_CLI_READER_DUMPFINDER_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

#include <string>
#include <vector>

namespace dwell {

using FileList = std::vector<std::string>;

/// A file stands for itself and a folder for its `*.dwell`. No argument means
/// the newest run in the current folder.
llvm::Expected<FileList> findDumps(llvm::ArrayRef<std::string> Arguments);

/// The newest `*.dwell` in \p Folder and the others of its run.
llvm::Expected<FileList> findNewestRun(llvm::StringRef Folder);

/// Sorts \p Files into runs, the newest first.
std::vector<FileList> splitIntoRuns(llvm::ArrayRef<std::string> Files);

/// The dumps of run \p Run among the paths that the absolute DWELL_OUT
/// \p Pattern can lead to.
FileList findRun(llvm::StringRef Pattern, llvm::StringRef Run);

} // namespace dwell

#endif
