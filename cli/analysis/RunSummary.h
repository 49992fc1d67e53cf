// The summary of a run that heads both the terminal's views and the page.

#ifndef DWELL_CLI_ANALYSIS_RUNSUMMARY_H
#define DWELL_CLI_ANALYSIS_RUNSUMMARY_H

#include "cli/model/Profile.h"

#include "llvm/ADT/ArrayRef.h"

namespace dwell {

/// Returns the programs' names, such as `app` or `make, cc, ld and 3 more`.
std::string programsOf(llvm::ArrayRef<Process> Processes);

/// Whether no process had profiled code, so that all figures are from samples.
bool areAllPlain(llvm::ArrayRef<Process> Processes);

/// Returns the clocks' names, such as `auto` or `auto+tick`.
std::string clocksOf(llvm::ArrayRef<Process> Processes);

/// Returns short phrases such as `1.42 s wall` and `3 threads`.
std::vector<std::string> summaryOf(const Profile &P);

} // namespace dwell

#endif
