#ifndef DWELL_CLI_VIEW_JSONVIEW_H
#define DWELL_CLI_VIEW_JSONVIEW_H

#include "cli/model/Profile.h"

#include "llvm/Support/Error.h"
#include "llvm/Support/raw_ostream.h"

namespace dwell {

/// All of \p P, in an order that does not depend on the order of its dumps.
llvm::Error writeJson(const Profile &P, llvm::raw_ostream &OS);

} // namespace dwell

#endif
