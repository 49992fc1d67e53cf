#ifndef DWELL_CLI_SUPPORT_CHILD_H
#define DWELL_CLI_SUPPORT_CHILD_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/Error.h"

#include <chrono>
#include <map>
#include <string>

namespace dwell {

enum class ChildStreams : bool {
  Shared,
  /// It reads nothing, and its standard output goes to standard error.
  Apart,
};

/// Runs \p Words with \p Settings added to the environment, and returns its
/// status as a shell would. Ctrl-C reaches only the child, and signals that are
/// sent to this process to stop it are passed on. \p Meanwhile returns how soon
/// to call it again.
llvm::Expected<int>
runChild(llvm::ArrayRef<std::string> Words,
         const std::map<std::string, std::string> &Settings,
         llvm::function_ref<std::chrono::nanoseconds()> Meanwhile = {},
         ChildStreams Streams = ChildStreams::Shared);

} // namespace dwell

#endif
