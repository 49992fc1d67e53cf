// Which code is not the user's own. Listings fold it into the line on which it
// was inlined.

#ifndef DWELL_CLI_ANALYSIS_SYSTEMHEADERS_H
#define DWELL_CLI_ANALYSIS_SYSTEMHEADERS_H

#include "cli/model/Profile.h"

#include "llvm/ADT/StringRef.h"

namespace dwell {

/// Whether \p File lies in a folder that compilers search by default, in any
/// sysroot. Line tables do not record `-isystem`, so only the path can tell.
bool isSystemHeader(llvm::StringRef File);

inline bool foldsIntoCaller(const Function &F) {
  return F.Kind == FunctionKind::Inlined && isSystemHeader(F.File);
}

/// Returns the user's line that holds \p Work of \p P: the innermost of its
/// frames that has a line outside the system headers. It is null for code
/// without lines, and for a function of a system header that was not inlined.
const Frame *userLineOf(const Profile &P, const LineWork &Work);

} // namespace dwell

#endif
