// Arranges the slices of a trace so that they nest. A viewer drops a slice that
// starts inside another on its track and ends after it.

#ifndef DWELL_CLI_EXPORT_LANES_H
#define DWELL_CLI_EXPORT_LANES_H

#include "llvm/ADT/ArrayRef.h"

#include <cstdint>
#include <vector>

namespace dwell {

struct Slice {
  int64_t StartNs, EndNs;
  /// What the caller knows it by. Of two slices with equal times, the one with
  /// the lower number is the outer.
  uint32_t Number;
  uint32_t Lane = 0;
};

/// Sorts \p Slices by their starts, outer ones first.
void sortSlices(std::vector<Slice> &Slices);

/// Whether the sorted \p Slices fit on one track.
bool allNest(llvm::ArrayRef<Slice> Slices);

/// Gives each of the sorted \p Slices the first lane in which it nests, and
/// returns the number of lanes. Past 1,024 lanes it cuts slices short instead.
///
/// A viewer may add a start and a duration in floating point, and so find that
/// equal times differ. A slice that would end just as its parent ends or as
/// another starts is therefore made 1 ns shorter.
unsigned assignLanes(std::vector<Slice> &Slices);

} // namespace dwell

#endif
