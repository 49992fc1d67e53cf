// Names a dump that the command writes for a process, as rt/dump would have.

#ifndef DWELL_CLI_DUMP_DUMPNAMING_H
#define DWELL_CLI_DUMP_DUMPNAMING_H

#include "cli/model/Process.h"

#include "llvm/ADT/StringRef.h"

namespace dwell {

struct DumpName {
  std::string Path;
  /// The same process has put a later dump there.
  bool HoldsNewer = false;
};

/// \p Pattern is an absolute value of DWELL_OUT. \p Writer may have fewer
/// rights than this process, so nothing in it can lead to another folder, or to
/// a file that is no dump.
DumpName nameForDump(llvm::StringRef Pattern, const Process &Writer);

/// Makes this user's spare folder, and returns the DWELL_OUT that leads there.
std::optional<std::string> sparePattern();

} // namespace dwell

#endif
