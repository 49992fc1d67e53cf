// A report split by thread or by process.

#ifndef DWELL_CLI_VIEW_PARTSVIEW_H
#define DWELL_CLI_VIEW_PARTSVIEW_H

#include "cli/analysis/Load.h"
#include "cli/view/ReportView.h"

namespace dwell {

/// A table for each thread. Both views read the inputs of \p Whole again.
llvm::Error printByThread(const Terminal &T, const LoadedProfile &Whole,
                          const std::vector<bool> &Chosen,
                          const ReportOptions &Options);

/// A table for each process, or a line for each rank, and then each function's
/// least, mean and greatest figure over them.
llvm::Error printByProcess(const Terminal &T, const LoadedProfile &Whole,
                           const std::vector<bool> &Chosen,
                           const ReportOptions &Options);

} // namespace dwell

#endif
