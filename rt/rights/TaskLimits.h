// The limits on the number of threads, against which the helper counts:
// `ulimit -u`, and pids.max of the process's control groups.

#ifndef DWELL_RT_RIGHTS_TASKLIMITS_H
#define DWELL_RT_RIGHTS_TASKLIMITS_H

#include <stdint.h>

namespace dwell {

struct TaskLimit {
  uint64_t Limit;
  /// The threads that count against it, apart from the helper, and those of
  /// them that are in other processes.
  uint64_t Used, UsedByOthers;

  /// Whether a helper is unlikely to take a place that the program needs. It
  /// gives its place up only at its next check, so some must be left for a
  /// burst of threads. A forked process is likely to be one of a pool, in which
  /// every helper doubles a worker's share. Those helpers together take at most
  /// an eighth of the places.
  bool hasRoom(bool IsForked) const {
    constexpr uint64_t ForABurst = 128;
    return Used + ForABurst <= Limit &&
           (!IsForked || UsedByOthers <= Limit / 4);
  }
};

/// Finds the control groups that have a limit. It must come before
/// hasRoomForHelper, and before the program can change its root folder.
void noteGroupTaskLimits();

/// \p IsRunning says whether the helper has its place already.
bool hasRoomForHelper(bool IsForked, bool IsRunning);

} // namespace dwell

#endif
