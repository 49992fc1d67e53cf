// Which files a DUMP argument stands for, and which of them are one run.

#ifndef DWELL_CLI_DUMP_DUMPFINDER_H
#define DWELL_CLI_DUMP_DUMPFINDER_H

#include "cli/dump/DumpList.h"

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

/// Lists the dumps in those files. One that no argument names is passed over if
/// it vanishes.
llvm::Expected<DumpList>
findAndListDumps(llvm::ArrayRef<std::string> Arguments);

FileList filesOf(const DumpList &Dumps);

/// The newest `*.dwell` in \p Folder and the others of its run.
llvm::Expected<FileList> findNewestRun(llvm::StringRef Folder);

/// Returns the value of DWELL_OUT that means anywhere what \p Pattern means in
/// \p Folder.
std::string absolutePattern(std::string Pattern, llvm::StringRef Folder);

/// Returns the files that an absolute value of DWELL_OUT can have led to.
FileList filesOfPattern(llvm::StringRef Pattern);

/// Returns the dumps among \p Files whose run id is \p Run.
FileList findRun(llvm::ArrayRef<std::string> Files, llvm::StringRef Run);

} // namespace dwell

#endif
