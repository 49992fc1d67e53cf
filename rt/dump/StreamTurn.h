// Lets processes that share a pipe or log write their dumps one at a time.

#ifndef DWELL_RT_DUMP_STREAMTURN_H
#define DWELL_RT_DUMP_STREAMTURN_H

namespace dwell {

/// Waits until no other process is writing a dump to \p Stream. The turn lasts
/// until the descriptor is closed. Returns false if one process has kept its
/// turn for 20 seconds.
bool awaitTurn(int Stream);

} // namespace dwell

#endif
