// Writes what a page's parts know of single calls.
// page/analysis/recording.js gives the types of what is written here.

#ifndef DWELL_CLI_HTML_PAGECALLS_H
#define DWELL_CLI_HTML_PAGECALLS_H

#include "cli/html/PageTree.h"

namespace dwell {

/// Writes attributes of an object.
void writeSpread(llvm::json::OStream &J, const Spread &Durations);

/// Writes the attribute `histories`. \p Rows holds the number that \p Tree has
/// for each row of \p Log.
void writeHistories(llvm::json::OStream &J, const CallLog &Log,
                    const PageTree &Tree, llvm::ArrayRef<uint32_t> Rows);

} // namespace dwell

#endif
