// A report split by thread or by process.

#ifndef DWELL_CLI_VIEW_PARTSVIEW_H
#define DWELL_CLI_VIEW_PARTSVIEW_H

#include "cli/analysis/Parts.h"
#include "cli/view/ReportView.h"

#include "llvm/Support/Error.h"

namespace dwell {

/// Calls the visitor with each part of a profile in turn.
using PartSource = llvm::function_ref<llvm::Error(PartVisitor)>;

/// Prints a table for each thread.
llvm::Error printByThread(const Terminal &T, const Profile &Whole,
                          PartSource Parts, const std::vector<bool> &Chosen,
                          const ReportOptions &Options);

/// Prints a table for each process or crowd, or one line for each process if
/// they \p AreRanks. Then prints each function's least, mean and greatest
/// figure over the processes.
llvm::Error printByProcess(const Terminal &T, const Profile &Whole,
                           PartSource Parts, bool AreRanks,
                           const std::vector<bool> &Chosen,
                           const ReportOptions &Options);

} // namespace dwell

#endif
