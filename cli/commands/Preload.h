// The environment in which a program runs with the heap recorder.

#ifndef DWELL_CLI_COMMANDS_PRELOAD_H
#define DWELL_CLI_COMMANDS_PRELOAD_H

#include "llvm/Support/Error.h"

#include <map>
#include <string>

namespace dwell {

/// Adds to \p Settings the variables that make the loader load the recorder
/// before all other libraries. What the user has set in them stays.
llvm::Error preloadHeapRecorder(std::map<std::string, std::string> &Settings);

} // namespace dwell

#endif
