// The runtime's one copy of every string, so that names compare by address and
// outlive the buffers and libraries they came from.

#ifndef DWELL_RT_BASE_NAMES_H
#define DWELL_RT_BASE_NAMES_H

#include "rt/base/Warnings.h"
#include "rt/support/Atomic.h"
#include "rt/support/Text.h"

namespace dwell {

struct Name {
  Atomic<Name *> Branches[2];
  uint64_t Hash;
  size_t Size;
  /// Filled in by the first snapshot that needs it.
  mutable Atomic<const Name *> Demangled;
  /// The dump that last wrote it as a text, and its index there.
  mutable uint32_t LastDump, DumpIndex;

  uint64_t key() const { return Hash; }

  /// The bytes follow, with a zero after them.
  const char *chars() const { return reinterpret_cast<const char *>(this + 1); }
  Text text() const { return {chars(), Size}; }

  /// Whether \p Chars, which may be null, is this string.
  bool isSpelled(const char *Chars) const {
    if (!Chars)
      return false;
    // Byte by byte, so that nothing is read past a shorter string's end.
    const char *Own = chars(), *End = Own + Size;
    for (; Own + 4 <= End; Own += 4, Chars += 4)
      if (DWELL_UNLIKELY(Own[0] != Chars[0] || Own[1] != Chars[1] ||
                         Own[2] != Chars[2] || Own[3] != Chars[3]))
        return false;
    for (; Own < End; ++Own, ++Chars)
      if (DWELL_UNLIKELY(*Own != *Chars))
        return false;
    return !*Chars;
  }
};

/// Returns null if the string has not been interned.
Name *findName(Text Bytes);
/// Returns null if memory ran out, which is counted as a loss.
Name *internName(Text Bytes);

/// Longer names from the API are cut.
inline constexpr size_t MaxNameBytes = 4096;

/// Measures a string that the program gave to the API. It may be null, and no
/// more than MaxNameBytes of it are used.
Text userText(const char *Chars);

/// Bounds the names that a program can make for one purpose.
struct NameQuota {
  uint32_t Limit;
  const char *OverflowName;
  Warning WhenFull;
  Atomic<uint32_t> Used;

  /// Takes one from the quota, or counts a loss.
  bool take();

  /// The interned name, or the overflow name once the quota is spent.
  Name *intern(Text Bytes);
};

/// One thread's cache from a string's address to its Name. The program may have
/// changed the string since, so a hit is checked against its bytes.
class RecentNames {
public:
  const Name *intern(const char *Chars, NameQuota &Quota) {
    Atomic<const Name *> &Guess =
        Guesses[reinterpret_cast<uintptr_t>(Chars) * 0x9e3779b97f4a7c15U >>
                (64 - Bits)];
    const Name *Known = Guess.load();
    if (DWELL_UNLIKELY(!Known || !Known->isSpelled(Chars)))
      Guess.store(Known = Quota.intern(userText(Chars)));
    return Known;
  }

private:
  static constexpr unsigned Bits = 6;
  Atomic<const Name *> Guesses[1 << Bits];
};

} // namespace dwell

#endif
