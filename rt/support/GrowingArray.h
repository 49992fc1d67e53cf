#ifndef DWELL_RT_SUPPORT_GROWINGARRAY_H
#define DWELL_RT_SUPPORT_GROWINGARRAY_H

#include "rt/support/Atomic.h"
#include "rt/support/Memory.h"

namespace dwell {

/// An array that grows by chunks of doubling size. They never move and are
/// never freed, so a writer keeps its pointers and a reader needs no lock.
/// Elements start as zeroes, and so does the array.
template <class T> class GrowingArray {
public:
  uint32_t size() const { return Size.load(); }

  /// Null if no element of its chunk has been used.
  T *at(uint32_t Index) const {
    const unsigned Chunk = chunkOf(Index);
    T *First = Chunks[Chunk].load();
    return First ? First + (Index - startOf(Chunk)) : nullptr;
  }

  /// Takes the next element, or returns null if memory ran out. Any thread or
  /// signal handler may call it.
  T *append(uint32_t *IndexOut = nullptr) {
    for (;;) {
      const uint32_t Index = Size.load();
      T *Element = reach(Index);
      if (!Element)
        return nullptr;
      if (!Size.replace(Index, Index + 1))
        continue;
      if (IndexOut)
        *IndexOut = Index;
      return Element;
    }
  }

  /// Like at, but allocates the chunk if need be.
  T *reach(uint32_t Index) {
    if (Index >= startOf(NumChunks))
      return nullptr;
    const unsigned Chunk = chunkOf(Index);
    if (!Chunks[Chunk].load()) {
      T *Fresh = static_cast<T *>(allocateUnshared(bytesOf(Chunk)));
      if (Fresh && !Chunks[Chunk].replace(nullptr, Fresh))
        discardUnused(Fresh, bytesOf(Chunk));
    }
    return at(Index);
  }

  /// Empties the array, which no thread may be writing.
  void clear() {
    for (unsigned Chunk = 0; Chunk < NumChunks; ++Chunk)
      if (T *First = Chunks[Chunk].load())
        clearMemory(First, bytesOf(Chunk));
    Size.store(0);
  }

  /// The same, but quicker, for an array whose elements all came from append.
  void clearAppended() {
    const uint32_t Count = Size.load();
    for (unsigned Chunk = 0; startOf(Chunk) < Count; ++Chunk)
      clearMemory(Chunks[Chunk].load(),
                  min((Count - startOf(Chunk)) * sizeof(T), bytesOf(Chunk)));
    Size.store(0);
  }

private:
  /// The first chunk has one element, or as many as fit in a kilobyte.
  static constexpr unsigned FirstChunkBits =
      31 - __builtin_clz(1024 / sizeof(T) | 1);
  static constexpr unsigned NumChunks = 31 - FirstChunkBits;

  static unsigned chunkOf(uint32_t Index) {
    return 31 - __builtin_clz((Index >> FirstChunkBits) + 1);
  }
  static constexpr uint32_t startOf(unsigned Chunk) {
    return ((1U << Chunk) - 1) << FirstChunkBits;
  }
  static size_t bytesOf(unsigned Chunk) {
    return (sizeof(T) << (FirstChunkBits + Chunk));
  }

  Atomic<uint32_t> Size;
  Atomic<T *> Chunks[NumChunks];
};

} // namespace dwell

#endif
