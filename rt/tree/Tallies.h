// The tallies of one tree: for each row, one for each compiled function whose
// code has run while that row was current. That is nearly always the row's own
// function, or the one that it is inlined into.
//
// Like rows, they are added by one thread and its signal handlers, and
// published when they are complete.

#ifndef DWELL_RT_TREE_TALLIES_H
#define DWELL_RT_TREE_TALLIES_H

#include "rt/tree/CallTree.h"
#include "rt/tree/WorkMaps.h"

namespace dwell {

/// Zeroed memory has no tallies.
class Tallies {
public:
  /// A tally's size is its number of counters and frames, which bound its
  /// memory and its part of a dump. A tree has room for this much for each
  /// context that it may have.
  static constexpr uint64_t SizePerContext = 8;

  /// Returns null if \p Context has no tally of its own for \p Map.
  Tally *find(const Row &Context, const WorkMap &Map) const;

  /// The same, adding one if need be. If there is no room, it is that of the
  /// row's deputy. Null if memory ran out.
  Tally *findOrAdd(CallTree &Tree, Row &Context, WorkMap &Map);

  /// The others follow it by Next.
  Tally *newest() const { return Newest.load(); }
  /// It covers all that an earlier call of newest has led to.
  uint64_t numCounters() const { return NumCounters.load(); }

  /// Gives the tallies back to their maps. No thread may be writing them.
  void clear();

private:
  Tally *add(Row &Context, WorkMap &Map);

  Atomic<Tally *> Root, Newest;
  Atomic<uint64_t> NumCounters, Size;
};

} // namespace dwell

#endif
