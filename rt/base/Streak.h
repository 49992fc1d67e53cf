#ifndef DWELL_RT_BASE_STREAK_H
#define DWELL_RT_BASE_STREAK_H

#include "rt/support/Atomic.h"

namespace dwell {

/// Tells whether a program's latest threads, or children, all ended soon after
/// they began. The next is then likely to as well, and what only a long one
/// needs can wait. A lost update only shifts that guess.
class Streak {
public:
  static constexpr uint32_t Length = 16;

  void note(bool WasShort) {
    if (!WasShort || !holds())
      Count.store(WasShort ? Count.load() + 1 : 0);
  }
  bool holds() const { return Count.load() >= Length; }

private:
  Atomic<uint32_t> Count;
};

} // namespace dwell

#endif
