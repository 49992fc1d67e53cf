#ifndef DWELL_PASS_PROBES_LOCKPROBES_H
#define DWELL_PASS_PROBES_LOCKPROBES_H

namespace llvm {
class Function;
} // namespace llvm

namespace dwell {

/// Tells the runtime of each call in \p F that finds its lock taken, or
/// releases one that others are waiting for. Any other call only reads the
/// lock's word.
void reportContendedLocks(llvm::Function &F);

} // namespace dwell

#endif
