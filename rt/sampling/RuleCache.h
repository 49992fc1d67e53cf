// What is known of each return address that an unwind has met. All threads
// share it. It only grows, up to a limit, and it never reads a module's memory,
// so it may outlive the module.

#ifndef DWELL_RT_SAMPLING_RULECACHE_H
#define DWELL_RT_SAMPLING_RULECACHE_H

#include "rt/sampling/CodeOwners.h"
#include "rt/tree/SampleTable.h"
#include "rt/unwind/Rule.h"

namespace dwell {

struct CachedRule {
  /// The last byte of the call.
  Instruction Where;
  /// The entry that last came after this one in an unwind. It is usually right
  /// again and next in memory, which saves a search with cold caches.
  Atomic<CachedRule *> LastCaller;
  Rule ToCaller;
  CodeOwner Function;
  Atomic<CachedRule *> Branches[2];

  bool isFor(const Instruction &Call) const {
    return Where.Address == Call.Address && Where.In == Call.In;
  }
};

/// Returns null if \p Call has no entry.
CachedRule *findRule(const Instruction &Call);

/// Returns the lasting copy of \p Fresh, or null if there is no room.
CachedRule *keepRule(const CachedRule &Fresh);

} // namespace dwell

#endif
