// The table of functions.

#ifndef DWELL_CLI_VIEW_REPORTVIEW_H
#define DWELL_CLI_VIEW_REPORTVIEW_H

#include "cli/model/Profile.h"
#include "cli/view/Frame.h"

namespace dwell {

/// The keys are in the order of the report's columns.
enum class SortKey : uint8_t {
  Self,
  Inclusive,
  External,
  Calls,
  PerCall,
  Name
};

struct ReportOptions {
  SortKey Sort = SortKey::Self;
  /// The most functions to show, or 0 for all.
  uint64_t Top = 20;
  double ThresholdPercent = 0;
  /// What a row stands for.
  llvm::StringRef Noun = "function";
};

/// Returns the figure that percentages and --threshold refer to. It is the one
/// that \p Sort names, or the self amount when sorting by name or per call.
int64_t rankedFigure(const Function &F, SortKey Sort, Metric M);

/// Prints the table of the \p Chosen functions, without heading or advice.
/// \p IsPart says that \p P is one thread or process of a run.
void printFunctions(const Terminal &T, const Profile &P,
                    const std::vector<bool> &Chosen,
                    const ReportOptions &Options, bool IsPart);

/// Prints the heading, the table of functions, the holders of locks, a hint at
/// slow calls, any advice on probe cost and, unless one of its metrics ranks,
/// the summary of the heap.
void printReport(const Terminal &T, const Profile &P,
                 const std::vector<bool> &Chosen, const ReportOptions &Options);

/// Prints the heading, and the \p Chosen functions summed by module.
void printByModule(const Terminal &T, const Profile &P,
                   const std::vector<bool> &Chosen, ReportOptions Options);

/// Prints the \p Chosen functions, which were never called, sorted by file.
void printUnused(const Terminal &T, const Profile &P,
                 const std::vector<bool> &Chosen, uint64_t Top);

} // namespace dwell

#endif
