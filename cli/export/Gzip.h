#ifndef DWELL_CLI_EXPORT_GZIP_H
#define DWELL_CLI_EXPORT_GZIP_H

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/raw_ostream.h"

namespace dwell {

/// Writes \p Bytes as a gzip file (RFC 1952) with no name and no date.
llvm::Error writeGzip(llvm::StringRef Bytes, llvm::raw_ostream &OS);

} // namespace dwell

#endif
