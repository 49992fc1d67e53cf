// The JSON of `dwell growth`, which docs/growth.md describes.

#ifndef DWELL_CLI_EXPORT_GROWTHJSON_H
#define DWELL_CLI_EXPORT_GROWTHJSON_H

#include "cli/analysis/Growth.h"

#include "llvm/Support/raw_ostream.h"

namespace dwell {

void writeGrowthJson(const Growth &G, llvm::raw_ostream &OS);

} // namespace dwell

#endif
