#ifndef DWELL_PASS_PROBES_LEASTWORK_H
#define DWELL_PASS_PROBES_LEASTWORK_H

namespace llvm {
class Function;
} // namespace llvm

namespace dwell {

/// Beside this many instructions, the speed of probes matters less than their
/// size. A StartCall and a FinishCall that are calls run about 16 more than
/// inline ones, and a CountCall 4.
inline constexpr unsigned LongForPair = 190, LongForCount = 100;

/// Whether \p F is cold, or runs \p LongWork instructions on every way to a
/// return.
bool isRareOrLong(const llvm::Function &F, unsigned LongWork);

} // namespace dwell

#endif
