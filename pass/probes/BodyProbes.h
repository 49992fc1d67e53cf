// Adds StartCall at a function's entry, and FinishCall wherever it can be left.

#ifndef DWELL_PASS_PROBES_BODYPROBES_H
#define DWELL_PASS_PROBES_BODYPROBES_H

#include "pass/probes/ProbeBuilder.h"

namespace dwell {

/// Moves the entry block's fixed-size allocas to its top, and returns the first
/// instruction after them. An alloca that came after a probe's branch would no
/// longer be in the entry block, and would be allocated at run time.
llvm::Instruction *afterAllocas(llvm::Function &F);

/// Returns where the first probe belongs. A debugger stops there, so the
/// arguments must be in their places by then.
llvm::Instruction *afterArguments(llvm::Function &F);

/// Gives each sibling call a return of its own. The optimiser merges returns
/// and the back end normally splits them again, but it cannot once the shared
/// block holds a probe.
void giveSiblingCallsTheirReturns(llvm::Function &F);

/// Returns the instructions before which FinishCall belongs.
llvm::SmallVector<llvm::Instruction *> findExits(llvm::Function &F,
                                                 bool KeepTailCalls);

/// When a function gets its probes.
enum class Wrapping : uint8_t {
  /// Before optimisation, so that all of it is timed wherever it is inlined.
  Early,
  /// After the file's optimisation, but before that of the link.
  BeforeLto,
  Last,
};

SiteInfo siteOfBody(const llvm::Function &F, SiteTable &Sites, Wrapping When);

/// Adds the probes. For Wrapping::Early it returns the instruction that gives
/// the function's window.
llvm::Instruction *wrapBody(llvm::Function &F, SiteTable &Sites, Wrapping When,
                            bool KeepTailCalls = false);

/// Adds only a CountCall, which leaves the function's registers, landing pads
/// and sibling calls as they are.
void countBody(llvm::Function &F, SiteTable &Sites, Wrapping When);

/// Makes every exception from the wanted calls pass a landing pad of \p F.
void givePadsTo(llvm::Function &F,
                llvm::function_ref<bool(const llvm::CallBase &)> IsWanted,
                Wrapping When);

/// For a function that was wrapped early, once inlining is over. It gives the
/// probes a cell that no inlined copy has, so that the first of them can tell
/// the runtime where the function's own code is.
void setApartFromInlinedCopies(llvm::Function &F, SiteTable &Sites);

} // namespace dwell

#endif
