// What the pass knows of library functions by their names.

#ifndef DWELL_PASS_RULES_LIBRARYNAMES_H
#define DWELL_PASS_RULES_LIBRARYNAMES_H

#include "llvm/ADT/StringRef.h"

namespace dwell {

/// Returns the name of the row for a function of libomp in which a thread waits
/// for others. It is empty for any other symbol.
llvm::StringRef openMPWaitName(llvm::StringRef Symbol);

/// Returns the name that the source used where libc's headers substitute
/// another: "read" for __read_chk, "pread" for pread64.
llvm::StringRef sourceName(llvm::StringRef Symbol);

/// Whether C or POSIX keeps the name from programs by its prefix, so that any
/// definition of it stands in for the library's.
bool isReserved(llvm::StringRef Symbol);

bool isBlockingCall(llvm::StringRef Symbol);
/// Whether the function switches to another fiber. By the time it returns,
/// other fibers may have run on this thread, and the caller may be on another
/// thread.
bool switchesStacks(llvm::StringRef Symbol);

} // namespace dwell

#endif
