// When each recorder that follows the process began. A recorder wants the
// longest calls since its mark, which need not be among the longest of all.

#ifndef DWELL_RT_LATENCY_RECORDERMARKS_H
#define DWELL_RT_LATENCY_RECORDERMARKS_H

#include "rt/support/Atomic.h"

namespace dwell {

/// Only the holder of the ProfileLock changes them.
class RecorderMarks {
public:
  static constexpr unsigned Count = 16;

  /// A mark is a time by the precise clock, or 0 if its place is free.
  uint64_t operator[](unsigned Index) const { return Marks[Index].load(); }

  void set(unsigned Index, uint64_t Cycles) {
    Marks[Index].store(Cycles);
    Version.fetchAdd(1);
  }

  /// It changes whenever a mark does.
  uint32_t version() const { return Version.load(); }

private:
  Atomic<uint32_t> Version;
  Atomic<uint64_t> Marks[Count];
};

inline RecorderMarks TheRecorderMarks;

} // namespace dwell

#endif
