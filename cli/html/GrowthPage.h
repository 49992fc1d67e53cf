// The page of `dwell growth`.

#ifndef DWELL_CLI_HTML_GROWTHPAGE_H
#define DWELL_CLI_HTML_GROWTHPAGE_H

#include "cli/analysis/Growth.h"

#include "llvm/Support/raw_ostream.h"

namespace dwell {

void writeGrowthPage(const Growth &G, llvm::raw_ostream &OS);

} // namespace dwell

#endif
