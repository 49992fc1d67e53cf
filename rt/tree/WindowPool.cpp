#include "rt/tree/WindowPool.h"

#include "rt/support/Memory.h"
#include "rt/tree/WindowSpace.h"

namespace dwell {
namespace {

/// Chunks have a multiple of this many entries, which fill whole cache lines.
constexpr uint32_t Granule = 32;
constexpr uint32_t LargestDoubling = 1 << 20;

} // namespace

Window *WindowPool::take(uint8_t Tier, uint32_t Room) {
  for (;;) {
    Chunk *Seen = Open.load();
    if (Seen)
      if (const uint32_t Index = Seen->Used.fetchAdd(1) + 1;
          Index + Room < Seen->Size)
        return Seen->entries() + Index;
    Atomic<Chunk *> &Link = Seen ? Seen->Next : First;
    if (!Link.load()) {
      const uint32_t Size = max(Seen ? min(2 * Seen->Size, LargestDoubling) : 0,
                                (2 * Room / Granule + 1) * Granule);
      auto *Fresh =
          static_cast<Chunk *>(WindowSpace::take(Size * sizeof(Window), Tier));
      if (!Fresh) {
        if (Seen)
          Seen->Used.store(Seen->Size);
        return nullptr;
      }
      Fresh->Key = Window::ReservedKey;
      Fresh->Size = Size;
      Link.replace(nullptr, Fresh);
    }
    Open.replace(Seen, Link.load());
  }
}

void WindowPool::skip(uint32_t Count) {
  if (Chunk *Seen = Open.load())
    Seen->Used.fetchAdd(Count);
}

bool WindowPool::reaches(const Window &Head, uint32_t Offset) const {
  for (Chunk *Each = First.load(); Each; Each = Each->Next.load())
    if (const uintptr_t At = reinterpret_cast<uintptr_t>(&Head) -
                             reinterpret_cast<uintptr_t>(Each);
        At < Each->Size * sizeof(Window))
      return At + Offset < Each->Size * sizeof(Window);
  return false;
}

void WindowPool::clear(bool HasSlots) {
  for (Chunk *Each = First.load(); Each && Each->Used.load();
       Each = Each->Next.load()) {
    const uint32_t Size = Each->Size;
    Chunk *Next = Each->Next.load();
    clearMemory(Each, (HasSlots ? Size : min(Each->Used.load() + 1, Size)) *
                          sizeof(Window));
    Each->Key = Window::ReservedKey;
    Each->Size = Size;
    Each->Next.store(Next);
  }
  Open.store(nullptr);
}

} // namespace dwell
