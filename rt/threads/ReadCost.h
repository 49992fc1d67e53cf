// What a probe that reads the clock costs on this machine.
//
// Noise only adds time, so the quickest batch of such probes gives the cost.
// The first batches are run at start. That takes microseconds, all of which may
// be noisy, so a program's own dense calls serve as further batches.

#ifndef DWELL_RT_THREADS_READCOST_H
#define DWELL_RT_THREADS_READCOST_H

#include "rt/support/Atomic.h"

namespace dwell {

class ReadCost {
public:
  /// Probes that one thread ran in a row, and the time that they and the code
  /// between them took.
  struct Batch {
    uint64_t Reads, Cycles;
  };

  void set(const Batch &Quickest) { ScaledCycles.store(perRead(Quickest)); }

  /// Lowers the cost to what \p Seen allows. Two dumps are subtracted best if
  /// both have one cost, so a small gain is passed over. So is a gain too large
  /// for noise, which comes from a clock that stood still or stepped back.
  void lowerTo(const Batch &Seen) {
    if (Seen.Reads < FewestReads)
      return;
    const uint64_t Known = ScaledCycles.load(), Allowed = perRead(Seen);
    if (Allowed < Known - Known / 16 && Allowed > Known / 4)
      ScaledCycles.replace(Known, Allowed);
  }

  uint64_t of(uint64_t Reads) const {
    return Reads * ScaledCycles.load() / Scale;
  }

private:
  static constexpr uint64_t Scale = 64, FewestReads = 256;

  static uint64_t perRead(const Batch &Seen) {
    return Seen.Cycles * Scale / Seen.Reads;
  }

  Atomic<uint64_t> ScaledCycles;
};

inline ReadCost TheReadCost;

} // namespace dwell

#endif
