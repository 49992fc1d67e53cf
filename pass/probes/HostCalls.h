// Tells the runtime of libc calls that end, replace or copy the process, or
// that dwell's thread would affect. Reporting them from
// their call sites needs no interposition, so it works in static programs and
// beside other tools.

#ifndef DWELL_PASS_PROBES_HOSTCALLS_H
#define DWELL_PASS_PROBES_HOSTCALLS_H

#include "llvm/ADT/StringRef.h"

namespace llvm {
class Function;
} // namespace llvm

namespace dwell {

/// Whether calls of the library function with this name may be reported.
bool isHostCall(llvm::StringRef Symbol);

void reportHostCalls(llvm::Function &F);

} // namespace dwell

#endif
