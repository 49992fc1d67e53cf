// Puts all of a profile's work on lines that the user wrote, and so can change.

#ifndef DWELL_CLI_ANALYSIS_USERLINES_H
#define DWELL_CLI_ANALYSIS_USERLINES_H

#include "cli/model/Profile.h"

#include "llvm/ADT/StringRef.h"

namespace dwell {

struct UserLineWork {
  /// The context that did the work.
  uint32_t Context = NoIndex;
  /// The context whose code has the line. It lies above Context if that is a
  /// function of a system header, such as the inside of std::sort.
  uint32_t Host = NoIndex;
  /// The function in whose source the line stands. It may have been inlined.
  llvm::StringRef Symbol;
  llvm::StringRef File;
  uint32_t Line = 0;
  /// The dump leaves open whether this line is the one. The work is then
  /// divided among a few, or put on the line where a function starts.
  bool IsGuess = false;
  uint64_t Work = 0;
};

/// Code of a system header counts for the line on which it was inlined or
/// called. Only where no function of the user's lies above it does it keep its
/// own. The entries add up to the work of \p P and refer to it, and several may
/// name one line. It needs Choices::UsesWorkByLine.
std::vector<UserLineWork> workByUserLine(const Profile &P);

} // namespace dwell

#endif
