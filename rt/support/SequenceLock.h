#ifndef DWELL_RT_SUPPORT_SEQUENCELOCK_H
#define DWELL_RT_SUPPORT_SEQUENCELOCK_H

#include "rt/support/Atomic.h"

namespace dwell {

/// Lets any thread copy what one writer changes, and find out whether the copy
/// is whole. Nobody waits, and a writer that never finishes holds up no later
/// one. Each finished write has a *version*. Zeroed memory has version 0.
class SequenceLock {
public:
  /// What read returns if a write was under way.
  static constexpr uint64_t Torn = UINT64_MAX;

  /// Runs \p Change as the write with this \p Version, which must be new.
  template <class Function> void write(uint64_t Version, Function Change) {
    Word.store(Version << 1 | 1);
    orderStores();
    Change();
    Word.store(Version << 1);
  }

  template <class Function> void write(Function Change) {
    write((Word.load() >> 1) + 1, Change);
  }

  /// Runs \p Copy, and returns the version that it saw. It runs during a write
  /// too, so it must trust nothing that it reads.
  template <class Function> uint64_t read(Function Copy) const {
    const uint64_t Before = Word.load();
    Copy();
    orderLoads();
    return Before % 2 == 0 && Word.load() == Before ? Before >> 1 : Torn;
  }

private:
  /// Twice the version, plus 1 during its write.
  Atomic<uint64_t> Word;
};

} // namespace dwell

#endif
