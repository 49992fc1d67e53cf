// What the pass knows of library functions by their names.

#ifndef DWELL_PASS_LIBRARYNAMES_H
#define DWELL_PASS_LIBRARYNAMES_H

#include "llvm/ADT/StringRef.h"

namespace dwell {

/// The name in the source, where libc's headers have swapped in another:
/// "read" for __read_chk, "pread" for pread64.
llvm::StringRef sourceName(llvm::StringRef Symbol);

bool isBlockingCall(llvm::StringRef Symbol);
bool isAllocator(llvm::StringRef Symbol);
/// Whether other code may have run on this thread, or this code on another, by
/// the time that it returns.
bool switchesStacks(llvm::StringRef Symbol);

} // namespace dwell

#endif
