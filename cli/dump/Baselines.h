// Pairs each process with an earlier dump of it, its baseline.

#ifndef DWELL_CLI_DUMP_BASELINES_H
#define DWELL_CLI_DUMP_BASELINES_H

#include "cli/dump/StoredSection.h"

namespace dwell {

/// Returns those of \p Earlier that share a process with \p Later.
DumpList baselinesFor(const DumpList &Later, const DumpList &Earlier);

/// Returns a message if \p Earlier holds dumps and none is such a baseline.
std::string whyNoBaseline(const DumpList &Later, const DumpList &Earlier);

/// Gives each of \p Later the last of \p Earlier that is of its process, and
/// makes its process record that of the time between the two. Where that is not
/// possible the section counts whole, and gets a warning unless its process is
/// newer than \p Earlier.
llvm::Error pairWithBaselines(llvm::MutableArrayRef<StoredSection> Later,
                              llvm::ArrayRef<StoredSection> Earlier);

} // namespace dwell

#endif
