// Memory straight from the kernel: zeroed, and usable in a signal handler or
// inside the program's own malloc. Every function returns null when it fails.

#ifndef DWELL_RT_SUPPORT_MEMORY_H
#define DWELL_RT_SUPPORT_MEMORY_H

#include <stddef.h>
#include <stdint.h>

namespace dwell {

/// The pages are at \p Wish if that is not 0 and the place is free.
void *mapPages(size_t Bytes, uintptr_t Wish = 0);
void unmapPages(void *Pages, size_t Bytes);

/// Zeroes pages of which only the first \p UsedBytes were written. Unless those
/// are few, it gives their memory back, but keeps them readable.
void clearPages(void *Pages, size_t Bytes, size_t UsedBytes);

/// Maps a stack and returns its lowest usable byte. The first hundred stacks
/// have a guard below them.
char *mapStack(size_t Bytes);

/// Small blocks, aligned to 16 bytes, that last as long as the process.
void *allocateForever(size_t Bytes);

/// A zeroed array that is unmapped with its scope.
template <class T> class Scratch {
public:
  explicit Scratch(size_t Count)
      : Bytes((Count + 1) * sizeof(T)),
        Elements(static_cast<T *>(mapPages(Bytes))) {}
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
