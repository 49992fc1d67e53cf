// When each observer that follows the process began. An observer wants the
// longest calls since its cutoff, which need not be among the longest of all.

#ifndef DWELL_RT_LATENCY_CUTOFFS_H
#define DWELL_RT_LATENCY_CUTOFFS_H

#include "rt/support/Atomic.h"

namespace dwell {

/// Only the holder of the ProfileLock changes them.
class Cutoffs {
public:
  static constexpr unsigned Count = 16;

  /// A cutoff is a time by the precise clock, or 0 if its place is free.
  uint64_t operator[](unsigned Index) const { return Times[Index].load(); }

  void set(unsigned Index, uint64_t Cycles) {
    Times[Index].store(Cycles);
    Version.fetchAdd(1);
  }

  /// It changes whenever a cutoff does.
  uint32_t version() const { return Version.load(); }

private:
  Atomic<uint32_t> Version;
  Atomic<uint64_t> Times[Count];
};

inline Cutoffs TheCutoffs;

} // namespace dwell

#endif
