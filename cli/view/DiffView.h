#ifndef DWELL_CLI_VIEW_DIFFVIEW_H
#define DWELL_CLI_VIEW_DIFFVIEW_H

#include "cli/analysis/Comparison.h"
#include "cli/support/Terminal.h"

#include "llvm/ADT/ArrayRef.h"

namespace dwell {

/// The totals and the \p Top largest changes (0 for all).
void printDiff(const Terminal &T, const Comparison &C, llvm::StringRef OldName,
               llvm::StringRef NewName, uint64_t Top);

enum class Gate : uint8_t { Calls, Time };

/// The verdict of a gate set to \p Percent, with all of its \p Offenders.
void printGate(const Terminal &T, Gate Kind, double Percent,
               llvm::ArrayRef<const Change *> Offenders);

} // namespace dwell

#endif
