// One thread's entries for windows and slots, in chunks of the WindowSpace.

#ifndef DWELL_RT_TREE_WINDOWPOOL_H
#define DWELL_RT_TREE_WINDOWPOOL_H

#include "rt/tree/Window.h"

namespace dwell {

/// Zeroed memory is an empty pool. A signal handler may interrupt any call but
/// clear.
class WindowPool {
public:
  /// Returns the next entry that has \p Room more after it in its chunk, or
  /// null if memory ran out. A slot may have been put there already. A pool
  /// serves one tier.
  Window *take(uint8_t Tier, uint32_t Room = 0);

  /// Passes over entries, so that take does not return them.
  void skip(uint32_t Count);

  /// Whether the entry at \p Offset from \p Head is in the same chunk.
  bool reaches(const Window &Head, uint32_t Offset) const;

  /// Zeroes the entries and keeps the chunks. \p HasSlots says that entries may
  /// be in use which take did not return.
  void clear(bool HasSlots);

private:
  /// It takes the place of the chunk's first entry.
  struct Chunk {
    uint32_t Key, Size;
    /// How many entries after this one take and skip have passed.
    Atomic<uint32_t> Used;
    Atomic<Chunk *> Next;

    Window *entries() { return reinterpret_cast<Window *>(this); }
  };
  static_assert(sizeof(Chunk) <= sizeof(Window));

  Atomic<Chunk *> First, Open;
};

} // namespace dwell

#endif
