// Probes around calls: StartNestedCall and FinishNestedCall for externals, and
// the return to the right context after a jump or a switch of stacks.

#ifndef DWELL_PASS_PROBES_CALLPROBES_H
#define DWELL_PASS_PROBES_CALLPROBES_H

#include "llvm/IR/InstrTypes.h"

#include "pass/probes/SiteTable.h"

namespace dwell {

/// Whether wrapExternalCalls will wrap \p Call, and its callee is of a kind
/// that throws exceptions.
bool mayThrowFromExternal(const llvm::CallBase &Call, bool Indirect);

/// Adds probes around the calls of \p F to externals. With \p Indirect, a call
/// through a pointer is external too, unless signFunction marked its target.
///
/// \p LibcSites takes the sites that are external only if their function is
/// libc's. The runtime must not learn of those before they are called, or it
/// would take the program's own function for an external.
void wrapExternalCalls(llvm::Function &F, SiteTable &Sites,
                       SiteTable &LibcSites, bool Indirect);

/// Puts a signature before the entry of \p F, by which an indirect call can
/// tell at run time that its target is profiled.
void signFunction(llvm::Function &F);

/// Restores the current context after each call, such as setjmp or swapcontext,
/// that can return with another one current. A skipped function needs this too,
/// because its callers may be profiled.
void restoreAfterJumps(llvm::Function &F);

} // namespace dwell

#endif
