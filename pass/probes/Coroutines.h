// Makes a C++20 coroutine one row, wherever it is resumed. rt/abi/Symbols.h
// lists the calls that it gets, and docs/following-tasks.md gives the method.

#ifndef DWELL_PASS_PROBES_COROUTINES_H
#define DWELL_PASS_PROBES_COROUTINES_H

#include "pass/probes/SiteTable.h"

namespace dwell {

/// For a coroutine that has not been split. Its parts keep the calls wherever
/// they are inlined, and need no other probes. Returns false, and changes
/// nothing, if \p F is not of the kind that C++ has.
bool followCoroutine(llvm::Function &F, SiteTable &Sites);

/// For such a coroutine, or a part of one, once inlining is over. It gives its
/// own calls a cell by which the runtime learns where its code is.
void setPartApart(llvm::Function &F, SiteTable &Sites);

} // namespace dwell

#endif
