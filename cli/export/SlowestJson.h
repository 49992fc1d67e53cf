// The slow and typical calls of the JSON export.

#ifndef DWELL_CLI_EXPORT_SLOWESTJSON_H
#define DWELL_CLI_EXPORT_SLOWESTJSON_H

#include "cli/model/Profile.h"

#include "llvm/Support/JSON.h"

namespace dwell {

/// Writes the attributes `slowest` and `typical`, unless the dumps know no
/// single calls.
/// \p Numbers holds each function's place in the output.
void writeSlowest(llvm::json::OStream &J, const Profile &P,
                  llvm::ArrayRef<uint32_t> Numbers);

} // namespace dwell

#endif
