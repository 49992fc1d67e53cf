// One set of figures for each line in the code of each function that has a row,
// whichever functions were inlined there.

#ifndef DWELL_CLI_ANALYSIS_HOSTLINES_H
#define DWELL_CLI_ANALYSIS_HOSTLINES_H

#include "cli/model/Profile.h"

namespace dwell {

struct HostLine {
  uint32_t Host = NoIndex;
  llvm::StringRef File;
  /// It is never 0.
  unsigned Line = 0;
  /// Only functions that were inlined into the host have this line, so one of
  /// the host's own lines has its time too.
  bool IsInlined = true;
  /// It includes what was inlined on the line.
  int64_t SelfCpuNs = 0;
  Amounts Inclusive;
  /// These two include what was inlined on the line, and nothing of its
  /// callees.
  uint64_t Work = 0;
  uint64_t CallsMade = 0;
};

/// A host with line probes has their figures, and the others those of samples.
/// Work and calls are counted in both. The result is sorted by host, file and
/// line, and refers to \p P.
std::vector<HostLine> hostLinesOf(const Profile &P);

} // namespace dwell

#endif
