// The profiles of `dwell growth`: from the dumps that its operands name, or
// from runs that it makes.

#ifndef DWELL_CLI_COMMANDS_LOADSIZED_H
#define DWELL_CLI_COMMANDS_LOADSIZED_H

#include "cli/analysis/Choices.h"
#include "cli/analysis/SizedRuns.h"
#include "cli/support/Terminal.h"

#include "llvm/Support/Error.h"

namespace dwell {

struct SizedProfiles {
  /// They are at least three, in ascending order of size.
  std::vector<SizedProfile> Profiles;
  /// The files that were read, which no output may replace.
  std::vector<std::string> Inputs;
};

/// Each of \p Operands is SIZE=DUMP.
llvm::Expected<SizedProfiles> loadSized(llvm::ArrayRef<std::string> Operands,
                                        const Choices &Chosen);

/// Runs \p Words once for each size in \p List, with the size in place of `{}`.
/// It leaves no dumps. Once that has taken a second, it names each run on \p T.
llvm::Expected<SizedProfiles> runSized(llvm::StringRef List,
                                       llvm::ArrayRef<std::string> Words,
                                       const Choices &Chosen,
                                       const Terminal &T);

} // namespace dwell

#endif
