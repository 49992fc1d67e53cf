// Decides which functions' sibling calls are to be jumps, as they are without
// probes. pass/probes/SiblingCalls.h shows the code that asks.
//
// A *chain* is a run of frames of which each made a sibling call to the next.
// A function that is far along one jumps from then on, in all threads. Only a
// function that may have come round to itself reports its sibling calls, so the
// others pay for no more than the test of a flag.

#ifndef DWELL_RT_THREADS_SIBLINGCHAINS_H
#define DWELL_RT_THREADS_SIBLINGCHAINS_H

#include "rt/tree/CallTree.h"

namespace dwell {

/// Whether a sibling call from \p Parent may have put \p Callee on the stack a
/// second time. Call it when the tree has grown for their call.
bool mayComeRound(const Row &Parent, const Site &Callee);

/// Does what abi/Symbols.h says of DWELL_CHAIN. Any copy of the runtime may.
extern "C" void dwellExtendChain(abi::SiteCell *Cell, uintptr_t Own,
                                 uintptr_t Callers);

} // namespace dwell

#endif
