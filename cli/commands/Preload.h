// The environment in which the programs of `dwell run` get the runtime and the
// heap recorder, and which programs cannot get them.

#ifndef DWELL_CLI_COMMANDS_PRELOAD_H
#define DWELL_CLI_COMMANDS_PRELOAD_H

#include "llvm/Support/Error.h"

#include <map>
#include <string>

namespace dwell {

using Variables = std::map<std::string, std::string>;

// These two add to \p Settings the variables that put a library before all
// others. What the user has set in them stays.

/// \p InboxFolder is the outer folder of the run's inbox.
llvm::Error preloadLoader(Variables &Settings, llvm::StringRef InboxFolder);
llvm::Error preloadHeapRecorder(Variables &Settings);

/// What a program's file says about preloading.
enum class ProgramKind : uint8_t {
  /// A dynamic program, a script, or a file that cannot be read.
  Usual,
  Static,
  SetId,
  OtherLibc,
  /// Its loader would complain of a preloaded library.
  OtherMachine,
};

/// \p Word is looked for as a shell would.
ProgramKind kindOfProgram(const std::string &Word);

} // namespace dwell

#endif
