// Decides which functions' sibling calls are to be jumps, as they are without
// probes. pass/probes/SiblingCalls.h shows the code that asks.
//
// A *chain* is a run of frames of which each made a sibling call to the next.
// A function that is far along one jumps from then on, in all threads. Only a
// function that has been among its own callers reports its sibling calls, so
// the others pay for no more than the test of a flag.

#ifndef DWELL_RT_THREADS_SIBLINGCHAINS_H
#define DWELL_RT_THREADS_SIBLINGCHAINS_H

#include "rt/tree/CallTree.h"

namespace dwell {

/// Whether the function of \p Call may be among its own callers. The tree does
/// not know that of a row which is very deep or past its limit, or is null.
bool mayRecur(const Row *Call);

/// Does what abi/Symbols.h says of DWELL_CHAIN. Any copy of the runtime may.
extern "C" void dwellExtendChain(abi::SiteCell *Cell, uintptr_t Own,
                                 uintptr_t Callers);

} // namespace dwell

#endif
