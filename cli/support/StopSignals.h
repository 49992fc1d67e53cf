// Lets a command tidy up when it is asked to stop.

#ifndef DWELL_CLI_SUPPORT_STOPSIGNALS_H
#define DWELL_CLI_SUPPORT_STOPSIGNALS_H

#include <chrono>
#include <csignal>
#include <map>

namespace dwell {

/// While it exists, Ctrl-C, SIGTERM, SIGHUP and a broken pipe are only noted. A
/// broken pipe takes its effect afterwards.
class StopSignals {
public:
  StopSignals();
  StopSignals(const StopSignals &) = delete;
  StopSignals &operator=(const StopSignals &) = delete;
  ~StopSignals();

  static bool haveCome();
  /// A signal ends the sleep.
  static void sleepFor(std::chrono::nanoseconds Time);

private:
  std::map<int, struct sigaction> Saved;
};

} // namespace dwell

#endif
