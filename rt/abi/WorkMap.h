// What code of --dwell-count=work and the runtime agree on. Any change needs a
// new ABI version. docs/counting-work.md gives the method.
//
// Each compiled function has a constant *work map*, and in each context a
// *tally* of counters. The function finds its tally like this:
//
//   At its entry:   Tally = the pointer at TallyInWindow in its own window;
//                   if (Tally->MapHash != the map's Hash) slow path;
//   After a call:   if (Tally->Window != Words.Current) slow path;
//
// The bytes that follow a WorkMap are ULEB128 numbers. A text is given as its
// offset in Texts, where a zero ends it.
//
//   - The text that names the compiler and the weights.
//   - For each frame: one more than the index of the earlier frame that it is
//     inlined into, or 0; its symbol, file and line; and the file and line
//     where its function starts.
//   - For each sum: the number of its terms, and for each of those 2V, or
//     2V + 1 if it is subtracted. V is the index of an earlier *value*. The
//     values are the counters and then the sums.
//   - For each value: the work for each unit of it, the size of its charges in
//     bytes, and the charges, which divide that work among frames. Each is one
//     more than a frame's index, or 0 for no frame, and then work and calls.

#ifndef DWELL_RT_ABI_WORKMAP_H
#define DWELL_RT_ABI_WORKMAP_H

#include "rt/abi/Probes.h"

namespace dwell::abi {

/// Its counters follow it. Only one thread writes them.
struct Tally {
  /// A window of its context, or null.
  void *Window;
  uint64_t MapHash;

  uint64_t *counters() { return reinterpret_cast<uint64_t *>(this + 1); }
  const uint64_t *counters() const {
    return reinterpret_cast<const uint64_t *>(this + 1);
  }
};

inline constexpr size_t TallyInWindow = 24;

struct WorkMap {
  /// Of all that the map says, texts included. It is never 0.
  uint64_t Hash;
  /// Zeroed memory that the function counts in if the runtime has no tally.
  Relative<Tally> Spare;
  Relative<const char> Texts;
  uint32_t NumCounters, NumSums, NumFrames, NumBytes;

  const uint8_t *bytes() const {
    return reinterpret_cast<const uint8_t *>(this + 1);
  }
};
static_assert(sizeof(WorkMap) == 32);

} // namespace dwell::abi

#endif
