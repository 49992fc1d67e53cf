// The two ways in which `dwell top` learns what a program is doing.

#ifndef DWELL_CLI_COMMANDS_FOLLOWER_H
#define DWELL_CLI_COMMANDS_FOLLOWER_H

#include "cli/analysis/Activity.h"
#include "cli/commands/Load.h"

#include <chrono>

namespace dwell {

class Follower {
public:
  virtual ~Follower() = default;

  /// Returns whether Current has changed. It is cheap enough to call often.
  virtual llvm::Expected<bool> refresh() = 0;

  /// It has no processes before the first change.
  Activity Current;
  bool IsRunning = false;
};

/// Reads each of \p Dumps again when it has been replaced.
std::unique_ptr<Follower> followDumps(llvm::ArrayRef<std::string> Dumps,
                                      const Choices &Chosen);

/// Asks a process and its descendants for dumps, once in each \p Interval.
llvm::Expected<std::unique_ptr<Follower>>
followProcess(llvm::StringRef Pid, std::chrono::nanoseconds Interval,
              const Choices &Chosen);

} // namespace dwell

#endif
