// Keeps the counts of a tight loop in registers. Each addition to memory would
// wait for the one before, and so set the pace of the loop.

#ifndef DWELL_PASS_WORK_LOOPCOUNTS_H
#define DWELL_PASS_WORK_LOOPCOUNTS_H

namespace llvm {
class Function;
} // namespace llvm

namespace dwell {

/// Moves the additions of each innermost loop that makes no call to its exits.
void countLoopsInRegisters(llvm::Function &F);

} // namespace dwell

#endif
