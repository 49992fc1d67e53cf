// Which functions take and release locks on a program's behalf.

#ifndef DWELL_CLI_MODEL_LOCKS_H
#define DWELL_CLI_MODEL_LOCKS_H

#include "llvm/ADT/StringRef.h"

namespace dwell {

/// Whether \p Symbol belongs to the C or C++ library's mutexes, lock guards or
/// condition variables. Its caller is then the one that held the lock.
bool isLockWrapper(llvm::StringRef Symbol);

/// Whether the external \p Symbol waits for a mutex or a read-write lock.
bool waitsForLock(llvm::StringRef Symbol);

} // namespace dwell

#endif
