// Lets short threads share their looks.
//
// A process that works for a millisecond has a sample one time in four. Without
// one, its dump gives its unclocked time to the rows in which that began. Over
// many such processes that would favour those rows. So that time is divided
// again, by what the samples of all short threads found in each context.

#ifndef DWELL_CLI_MODEL_LOOKPOOL_H
#define DWELL_CLI_MODEL_LOOKPOOL_H

#include "cli/model/Track.h"

namespace dwell {

/// The CPU time of a dump's row that is an estimate and rests on no look.
uint64_t unplacedCpuNs(const ColumnValues &Values);

/// Both functions take the track of one thread record, and pass over one that
/// is not short.
class LookPool {
public:
  void add(const Track &Thread);

  /// Divides the unplaced time of \p Thread among its own rows. Each gets the
  /// looks that the pool has for a call there, times its own calls.
  void place(Track &Thread) const;

private:
  /// Only its calls, looks, self time and CPU time are used.
  Track Sum;
};

} // namespace dwell

#endif
