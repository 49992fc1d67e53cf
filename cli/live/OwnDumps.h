// Finds the dumps that descendants wrote for themselves.
//
// A program that a descendant starts with exec knows of no observer until it
// has been asked, and a short one ends before that. All of its work lies within
// the span, so its own dump will do.

#ifndef DWELL_CLI_LIVE_OWNDUMPS_H
#define DWELL_CLI_LIVE_OWNDUMPS_H

#include "cli/live/Family.h"
#include "cli/model/Process.h"

namespace dwell {

class OwnDumps {
public:
  struct Found {
    Process Writer;
    std::string File;
  };

  /// Notes where \p Member and the programs that it starts write their dumps.
  void addPlaceOf(const LiveProcess &Member);
  void addMember(OwnName Member) { Members.insert(Member); }

  /// Returns the dumps that members and their children have written since
  /// \p StartNs, a time since the Unix epoch.
  std::vector<Found> writtenSince(uint64_t StartNs);

private:
  bool isOfFamily(const Process &Writer) const;

  std::set<std::string> Patterns;
  std::set<OwnName> Members;
};

} // namespace dwell

#endif
