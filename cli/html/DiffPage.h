// The page of `dwell diff --format html`.

#ifndef DWELL_CLI_HTML_DIFFPAGE_H
#define DWELL_CLI_HTML_DIFFPAGE_H

#include "cli/analysis/Comparison.h"

#include "llvm/Support/raw_ostream.h"

namespace dwell {

/// Both sides must have kept their paths. \p Note, unless it is empty, stands
/// above the graph.
void writeDiffPage(const DiffResult &Result, llvm::StringRef Note,
                   llvm::raw_ostream &OS);

} // namespace dwell

#endif
