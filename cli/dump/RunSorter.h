// Sorts dumps into runs, and runs by their programs, from what the dumps say.

#ifndef DWELL_CLI_DUMP_RUNSORTER_H
#define DWELL_CLI_DUMP_RUNSORTER_H

#include "cli/dump/DumpList.h"

namespace dwell {

struct StoredRun {
  DumpList Dumps;
  /// A merged dump can be the sum of several runs of each of its programs.
  size_t Repeats = 1;
  /// It is a merge of more runs of some programs than of others.
  bool IsUneven = false;
};

/// Runs that share a program, which are taken for repeats of one another.
using RunsOfProgram = std::vector<StoredRun>;

/// It leaves out a dump whose work is also in a later one of the same process,
/// and those of plain processes in a run that has a profiled one.
std::vector<RunsOfProgram> sortIntoRuns(DumpList Dumps);

} // namespace dwell

#endif
