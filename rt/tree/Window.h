#ifndef DWELL_RT_TREE_WINDOW_H
#define DWELL_RT_TREE_WINDOW_H

#include "rt/abi/WorkMap.h"
#include "rt/support/Atomic.h"

namespace dwell {

struct Row;

/// No work map has its hash.
inline abi::Tally NoTally;

/// The head of a window, which is the entry at offset 0.
struct Window {
  // These keys are odd, so they never match a slot's offset.
  static constexpr uint32_t HeadKey = 1, ReservedKey = 3;

  Atomic<uint32_t> Key;
  /// The newest slot's key. Each slot's RuntimeKey is that of the one before.
  uint32_t LastSlotKey;
  Atomic<Row *> Context;
  /// The id of its WindowTable.
  Atomic<uint64_t> Owner;
  /// The tally that was last found in it, or else NoTally.
  abi::Tally *LastTally;

  abi::Slot &slotAt(uint32_t Offset) {
    return *reinterpret_cast<abi::Slot *>(reinterpret_cast<char *>(this) +
                                          Offset);
  }

  /// It may read another thread's entry while that is written. Such a key never
  /// equals \p Offset, since it would then be a slot of this window.
  [[gnu::no_sanitize_thread]] uint32_t keyAt(uint32_t Offset) const {
    return *reinterpret_cast<const volatile uint32_t *>(
        reinterpret_cast<const char *>(this) + Offset);
  }

  /// What an inline probe does: counts and returns the callee's window, or
  /// returns null on a miss.
  Window *follow(uint32_t Offset, uint64_t Hits) {
    if (keyAt(Offset) != Offset)
      return nullptr;
    abi::Slot &Slot = slotAt(Offset);
    addLocally(Slot.Calls, Hits);
    return static_cast<Window *>(Slot.Callee);
  }
};
static_assert(sizeof(Window) == sizeof(abi::Slot) &&
              offsetof(Window, LastTally) == abi::TallyInWindow);

} // namespace dwell

#endif
