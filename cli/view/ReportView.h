// The table of functions.

#ifndef DWELL_CLI_VIEW_REPORTVIEW_H
#define DWELL_CLI_VIEW_REPORTVIEW_H

#include "cli/model/Profile.h"
#include "cli/view/Frame.h"

namespace dwell {

/// In the order of the report's columns.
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
  /// 0 for all.
  uint64_t Top = 20;
  double ThresholdPercent = 0;
};

/// The figure that percentages and --threshold go by: the one that is sorted
/// by, or else self time.
uint64_t rankedFigure(const Function &F, SortKey Sort);

/// The functions of \p P that are \p Chosen, without heading or advice.
void printFunctions(const Terminal &T, const Profile &P,
                    const std::vector<bool> &Chosen,
                    const ReportOptions &Options);

/// Heading, functions and advice.
void printReport(const Terminal &T, const Profile &P,
                 const std::vector<bool> &Chosen, const ReportOptions &Options);

/// The \p Chosen functions, which were never called, by file.
void printUnused(const Terminal &T, const Profile &P,
                 const std::vector<bool> &Chosen, uint64_t Top);

} // namespace dwell

#endif
