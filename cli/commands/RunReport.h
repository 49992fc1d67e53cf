// What the commands that measure a program print when they are done.

#ifndef DWELL_CLI_COMMANDS_RUNREPORT_H
#define DWELL_CLI_COMMANDS_RUNREPORT_H

#include "cli/commands/CommonOptions.h"

namespace dwell {

/// Returns a run id that no other run has.
std::string freshRunId();

/// Returns \p Own, the options of the report and the choices.
std::vector<Option> withReportOptions(std::vector<Option> Own);

void printRunReport(const Arguments &Args, const Profile &P, const Terminal &T);

/// Names the first of \p Files, and the commands to try next.
void printWritten(const Terminal &T, llvm::ArrayRef<std::string> Files);

} // namespace dwell

#endif
