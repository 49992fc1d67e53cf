// Memory straight from the kernel: zeroed, and usable in a signal handler or
// inside the program's own malloc. Every function returns null when it fails.

#ifndef DWELL_RT_SUPPORT_MEMORY_H
#define DWELL_RT_SUPPORT_MEMORY_H

#include <stddef.h>
#include <stdint.h>

namespace dwell {

/// A divisor of the page size on every kernel.
inline constexpr size_t SmallestPage = 4 << 10;
/// A multiple of the page size on every kernel for this processor.
#ifdef __x86_64__
inline constexpr size_t LargestPage = 4 << 10;
#else
inline constexpr size_t LargestPage = 64 << 10;
#endif
inline constexpr size_t CacheLineBytes = 64;

/// \p Unit is a power of two.
constexpr size_t roundUp(size_t Bytes, size_t Unit) {
  return (Bytes + Unit - 1) & ~(Unit - 1);
}

/// The pages are at \p Wish if that is not 0 and the place is free.
void *mapPages(size_t Bytes, uintptr_t Wish = 0);
void unmapPages(void *Pages, size_t Bytes);

/// Zeroes whole words. Unless they are few, it gives their pages back to the
/// kernel, but keeps them readable.
void clearMemory(void *Start, size_t Bytes);

/// Empties an object for which zeroed memory is empty, and leaves all that it
/// points to as it is. This is how a forked child forgets what it inherited:
/// that memory is shared with its parent, whose threads may have been changing
/// it.
template <class T> void abandon(T &Inherited) {
  static_assert(sizeof(T) % sizeof(uint64_t) == 0);
  // A write would make the kernel copy the page, even if it changed nothing.
  auto *Words = reinterpret_cast<volatile uint64_t *>(&Inherited);
  for (size_t I = 0; I < sizeof(T) / sizeof(uint64_t); ++I)
    if (Words[I])
      Words[I] = 0;
}

/// Maps a stack and returns its lowest usable byte. The first hundred stacks
/// have a guard below them.
char *mapStack(size_t Bytes);

/// Memory that lasts as long as the process. Small blocks share pages.
void *allocateForever(size_t Bytes, size_t Alignment = 16);

/// The same, in cache lines of its own, for what a thread writes often.
inline void *allocateUnshared(size_t Bytes) {
  return allocateForever(roundUp(Bytes, CacheLineBytes), CacheLineBytes);
}

/// For a block of either kind that lost a race to be published. Only a large
/// one goes back to the kernel.
void discardUnused(void *Block, size_t Bytes);

/// A zeroed array that is unmapped with its scope.
template <class T> class Scratch {
public:
  /// Unless it \p IsNeeded, nothing is mapped.
  explicit Scratch(size_t Count, bool IsNeeded = true)
      : Bytes((Count + 1) * sizeof(T)),
        Elements(IsNeeded ? static_cast<T *>(mapPages(Bytes)) : nullptr) {}
  ~Scratch() { unmapPages(Elements, Bytes); }
  Scratch(const Scratch &) = delete;
  Scratch &operator=(const Scratch &) = delete;

  explicit operator bool() const { return Elements; }
  T &operator[](size_t Index) { return Elements[Index]; }

private:
  size_t Bytes;
  T *Elements;
};

} // namespace dwell

#endif
