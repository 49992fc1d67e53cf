// The page of `dwell html`: the files of page/, with the profile in it as JSON.

#ifndef DWELL_CLI_HTML_PAGE_H
#define DWELL_CLI_HTML_PAGE_H

#include "cli/html/PageSources.h"

#include "llvm/Support/raw_ostream.h"

namespace dwell {

void writePage(const Profile &P, const PageSources &Sources,
               llvm::raw_ostream &OS);

} // namespace dwell

#endif
