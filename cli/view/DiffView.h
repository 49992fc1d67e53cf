#ifndef DWELL_CLI_VIEW_DIFFVIEW_H
#define DWELL_CLI_VIEW_DIFFVIEW_H

#include "cli/analysis/Comparison.h"
#include "cli/support/Terminal.h"

#include "llvm/ADT/ArrayRef.h"

namespace dwell {

/// Prints the totals and the \p Top largest changes, or all changes if \p Top
/// is 0.
void printDiff(const Terminal &T, const Comparison &C, llvm::StringRef OldName,
               llvm::StringRef NewName, uint64_t Top);

/// Says whether the gate passed, and lists all of its offenders.
void printGate(const Terminal &T, const Verdict &Found);

} // namespace dwell

#endif
