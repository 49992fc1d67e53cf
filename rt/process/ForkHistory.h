// What a process notes before it forks, so that its child has less to do.

#ifndef DWELL_RT_PROCESS_FORKHISTORY_H
#define DWELL_RT_PROCESS_FORKHISTORY_H

#include "rt/base/Streak.h"
#include "rt/support/Kernel.h"

namespace dwell {

/// A child that uses less CPU time than this is a short one.
inline constexpr uint64_t ShortChildNs = 5 * Millisecond;

class ForkHistory {
public:
  void beforeFork();

  // These are for the child.

  /// The time since boot just before the fork.
  uint64_t forkedAtNs() const { return ForkedAtNs.load(); }
  bool expectsShortChild() const { return ShortChildren.holds(); }
  void clear();

private:
  Atomic<uint64_t> ForkedAtNs;
  /// The CPU time of the children that have been waited for.
  Atomic<uint64_t> ChildrenNs;
  Atomic<uint32_t> ForksSinceAnEnd;
  Streak ShortChildren;
};

} // namespace dwell

#endif
