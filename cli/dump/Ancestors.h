// A forked child's dump leaves out the sites that it inherited and did not use.
// This finds the dumps that hold them.

#ifndef DWELL_CLI_DUMP_ANCESTORS_H
#define DWELL_CLI_DUMP_ANCESTORS_H

#include "cli/dump/DumpList.h"

namespace dwell {

struct Ancestors {
  DumpList Dumps;
  /// The children for which the first dump of the run was not found.
  std::vector<Process> Orphans;
};

/// Returns the dumps of the processes that the children in \p Given descend
/// from. It looks in the children's folders for those that are not given.
Ancestors findAncestors(const DumpList &Given);

} // namespace dwell

#endif
