// The pass's stages. Each leaves alone what an earlier run has finished.

#ifndef DWELL_PASS_INSTRUMENT_H
#define DWELL_PASS_INSTRUMENT_H

namespace llvm {
class Module;
} // namespace llvm

namespace dwell {

struct Rules;

/// Before optimisation: what must be counted as the source has it, that is,
/// kept functions, lines and the bodies of externals.
void instrumentEarly(llvm::Module &M, const Rules &Chosen);

/// After inlining: every function that is left, and its calls.
void instrumentLate(llvm::Module &M, const Rules &Chosen, bool IsBeforeLto);

/// In a ThinLTO link: only the coroutines that were not yet split.
void instrumentInLink(llvm::Module &M);

} // namespace dwell

#endif
