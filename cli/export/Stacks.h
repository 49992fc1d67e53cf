// A limit on size for the formats that repeat each context's whole stack.

#ifndef DWELL_CLI_EXPORT_STACKS_H
#define DWELL_CLI_EXPORT_STACKS_H

#include "cli/analysis/ContextLines.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

namespace dwell {

/// Such output grows with the square of the tree's depth. This refuses a
/// profile whose stacks have too many frames in all, before any is written.
/// Each of a context's \p Lines repeats its stack.
llvm::Error checkStacksFit(const Profile &P, llvm::StringRef Format,
                           llvm::ArrayRef<ContextLines> Lines = {});

} // namespace dwell

#endif
