// Finds the descendants of a process as they appear.

#ifndef DWELL_CLI_LIVE_FAMILY_H
#define DWELL_CLI_LIVE_FAMILY_H

#include "cli/live/LiveProcess.h"

#include <map>
#include <set>

namespace dwell {

/// What a process is called in its own dumps: its id there, and its birth.
using OwnName = std::pair<uint64_t, uint64_t>;

class Family {
public:
  explicit Family(const LiveProcess &Root);

  /// Returns the members that no earlier call returned, parents first. The root
  /// is one, and this process and its children are none.
  std::vector<LiveProcess> findNew();

  /// Counts in a process that announced its own birth. That reaches a daemon,
  /// whose parent has ended before any search.
  void expect(OwnName Child) { Expected.insert(Child); }

private:
  struct Seen {
    LiveProcess Facts;
    bool IsMember = false;
  };

  void refresh();
  bool belongs(const LiveProcess &Candidate) const;

  LiveProcess Root;
  /// Each process of the machine is read once.
  std::map<pid_t, Seen> All;
  std::set<OwnName> Expected;
};

} // namespace dwell

#endif
