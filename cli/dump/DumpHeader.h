// The first line of a dump, and what to say of a file that starts otherwise.

#ifndef DWELL_CLI_DUMP_DUMPHEADER_H
#define DWELL_CLI_DUMP_DUMPHEADER_H

#include "cli/dump/LineSource.h"

namespace dwell {

/// Checks \p Line, which \p Source has just returned.
llvm::Error checkHeader(const LineSource &Source, llvm::StringRef Line);

/// Reads and checks the next line, which must exist.
llvm::Error readHeader(LineSource &Source);

/// Whether the file \p Path starts as a dump of any version does.
bool holdsDump(llvm::StringRef Path);

/// The error for a dump that ends at the last line of \p Source.
llvm::Error cutShort(const LineSource &Source);

} // namespace dwell

#endif
