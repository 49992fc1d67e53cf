// Which text a profile's lines refer to.

#ifndef DWELL_CLI_ANALYSIS_COMPILEDSOURCE_H
#define DWELL_CLI_ANALYSIS_COMPILEDSOURCE_H

#include "cli/model/Profile.h"

namespace dwell {

/// Returns the digests that \p File had where \p F was compiled.
Digests digestsOf(const Profile &P, const Function &F, llvm::StringRef File);
Digests digestsOf(const Profile &P, const SourceLine &Line);

} // namespace dwell

#endif
