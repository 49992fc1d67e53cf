// Moves the calling thread between scopes, which tree/CallTree.h defines.
//
// Phases need not nest with calls, so the window that a frame restores can be
// one of another phase. The latch sends that return to its slow path, which
// finds the same context in the phase that is open now.

#ifndef DWELL_RT_THREADS_SCOPES_H
#define DWELL_RT_THREADS_SCOPES_H

#include "rt/threads/SlowPaths.h"
#include "rt/threads/TimedCalls.h"

namespace dwell {

inline bool haveOneScope(const Window &A, const Window &B) {
  return A.Context.load()->Scope == B.Context.load()->Scope;
}

Window &inOpenPhaseSlow(Thread &Self, Window &Target);

/// Returns the window of the same context as \p Target in the thread's
/// innermost phase.
inline Window &inOpenPhase(Thread &Self, Window &Target) {
  return Self.Measured.PhaseTree.wasUsed() ? inOpenPhaseSlow(Self, Target)
                                           : Target;
}

/// Like enter, for a window that may lie in another tier.
inline void enterScope(Thread &Self, Window &Target) {
  enter(Self, Target);
  moveLatch(Target);
}

/// The same after a return or jump from \p From, which may have ended calls.
inline void returnTo(Thread &Self, const Window &From, Window &Target) {
  enterScope(Self, Target);
  if (!haveOneScope(From, Target) && Self.Open.size())
    closeCallsOutside(Self, *Target.Context.load());
}

/// Returns a lasting name that ends the phase.
const char *beginPhase(Thread &Self, const char *Label, const char *Subject);
void endPhase(Thread &Self, const char *Label);

} // namespace dwell

#endif
