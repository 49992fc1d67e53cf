// The table of what fails the gate on work, for the terminal and for Markdown.

#ifndef DWELL_CLI_VIEW_WORKTABLE_H
#define DWELL_CLI_VIEW_WORKTABLE_H

#include "cli/view/DiffTables.h"

namespace dwell {

/// Below each offender stand the lines that hold its growth, and their path.
void printWorkTable(const Comparison &C, llvm::ArrayRef<WorkOffender> Offenders,
                    TablePrinter Print);

} // namespace dwell

#endif
