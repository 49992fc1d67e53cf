// A diff for the terminal.

#ifndef DWELL_CLI_VIEW_DIFFVIEW_H
#define DWELL_CLI_VIEW_DIFFVIEW_H

#include "cli/analysis/DiffResult.h"
#include "cli/support/Terminal.h"

namespace dwell {

/// Prints the cause, the totals, the \p Top largest changes and the gates. With
/// a \p Top of 0 it prints all changes.
void printDiff(const Terminal &T, const DiffResult &Result, uint64_t Top);

/// Says why each gate that failed did so.
void printFailures(const Terminal &T, const DiffResult &Result, uint64_t Top);

} // namespace dwell

#endif
