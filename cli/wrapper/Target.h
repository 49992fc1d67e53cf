// Whether dwell can profile the target that a command compiles for.

#ifndef DWELL_CLI_WRAPPER_TARGET_H
#define DWELL_CLI_WRAPPER_TARGET_H

#include "cli/wrapper/Clang.h"
#include "cli/wrapper/Request.h"

namespace dwell {

enum class Target {
  /// The prefix's own runtime suits it.
  Native,
  /// It can have probes, and needs a runtime that was built for it.
  Cross,
  Unsupported,
};

llvm::Expected<Target> targetOf(const Clang &Compiler, const Request &Asked);

} // namespace dwell

#endif // DWELL_CLI_WRAPPER_TARGET_H
