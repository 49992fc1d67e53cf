// Chooses the personality function under which dwell's landing pads run.
//
// C's personality suits them best. C++'s ends the program if a cancellation or
// a signal handler unwinds from an instruction that is not a call that can
// throw, which a function without landing pads allows. But the inliner refuses
// a callee whose personality differs from its caller's. So while inlining is
// still to come, a function gets its language's personality in the IR, and a
// directive in its landing pads replaces that in the unwind table by one that
// passes over such instructions.

#ifndef DWELL_PASS_PROBES_PERSONALITY_H
#define DWELL_PASS_PROBES_PERSONALITY_H

#include "llvm/ADT/ArrayRef.h"

namespace llvm {
class Function;
class LandingPadInst;
} // namespace llvm

namespace dwell {

/// Gives \p F the personality that runs cleanups and nothing else. All of its
/// landing pads must be dwell's, and inlining must be over.
void useCleanupPersonality(llvm::Function &F);

/// Gives \p F a personality that prevents no inlining, and adds the directive
/// to \p Pads, which are all of its landing pads.
void useInlinablePersonality(llvm::Function &F,
                             llvm::ArrayRef<llvm::LandingPadInst *> Pads);

} // namespace dwell

#endif
