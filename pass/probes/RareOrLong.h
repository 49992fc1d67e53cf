#ifndef DWELL_PASS_PROBES_RAREORLONG_H
#define DWELL_PASS_PROBES_RAREORLONG_H

namespace llvm {
class Function;
} // namespace llvm

namespace dwell {

/// Whether \p F is cold, or does so much on every way to a return that the
/// speed of its probes matters less than their size.
bool isRareOrLong(const llvm::Function &F);

} // namespace dwell

#endif
