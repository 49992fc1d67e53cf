// Tells the runtime of libc calls that end, replace or copy the process, or
// that would notice dwell. Seeing them at their call sites needs no
// interposition, so it works in static programs and beside other tools.

#ifndef DWELL_PASS_HOSTCALLS_H
#define DWELL_PASS_HOSTCALLS_H

namespace llvm {
class Function;
} // namespace llvm

namespace dwell {

void reportHostCalls(llvm::Function &F);

} // namespace dwell

#endif
