// The little string handling that the runtime needs; Kernel.h says why it does
// not use libc's.

#ifndef DWELL_RT_SUPPORT_TEXT_H
#define DWELL_RT_SUPPORT_TEXT_H

#include <stddef.h>
#include <stdint.h>

namespace dwell {

/// A view of bytes.
struct Text {
  const char *Bytes = "";
  size_t Size = 0;

  constexpr Text() = default;
  constexpr Text(const char *Bytes, size_t Size) : Bytes(Bytes), Size(Size) {}
  constexpr Text(const char *Terminated) : Bytes(Terminated) {
    while (Bytes[Size])
      ++Size;
  }

  const char *begin() const { return Bytes; }
  const char *end() const { return Bytes + Size; }
  Text first(size_t Count) const { return {Bytes, Count}; }
  Text from(size_t Index) const { return {Bytes + Index, Size - Index}; }

  bool startsWith(Text Start) const;
  bool endsWith(Text End) const {
    return Size >= End.Size && from(Size - End.Size) == End;
  }
  bool operator==(Text Other) const {
    return Size == Other.Size && startsWith(Other);
  }

  /// What follows the first \p Key; empty if there is none.
  Text after(Text Key) const;
  /// The length up to and including the last \p Key; 0 if there is none.
  size_t throughLast(char Key) const;
  Text trimmed() const;

  /// Removes leading digits and returns their value, which saturates.
  uint64_t takeNumber();
};

/// It is empty if \p Environment, which may be null, lacks the variable.
Text valueOfVariable(const char *const *Environment, Text Variable);

/// The digit for the low four bits of \p Value.
constexpr char hexDigit(int Value) { return "0123456789abcdef"[Value & 15]; }

/// Builds a zero-terminated string in place, and drops what does not fit.
template <size_t Capacity> class FixedText {
public:
  FixedText &operator<<(char Byte) {
    if (Size + 1 < Capacity)
      Bytes[Size++] = Byte;
    else
      Overflowed = true;
    Bytes[Size] = 0;
    return *this;
  }
  [[gnu::noinline]] FixedText &operator<<(Text More) {
    for (const char Byte : More)
      *this << Byte;
    return *this;
  }
  [[gnu::noinline]] FixedText &operator<<(uint64_t Number) {
    if (Number >= 10)
      *this << Number / 10;
    return *this << static_cast<char>('0' + Number % 10);
  }
  FixedText &operator<<(int Number) {
    return *this << static_cast<uint64_t>(Number);
  }

  FixedText &cutTo(size_t NewSize) {
    Size = NewSize;
    Overflowed = false;
    Bytes[Size] = 0;
    return *this;
  }
  FixedText &clear() { return cutTo(0); }

  const char *chars() const { return Bytes; }
  Text text() const { return {Bytes, Size}; }
  bool overflowed() const { return Overflowed; }

private:
  // These have no initialisers, so that the compiler calls no memset. An object
  // that is not static or value-initialised needs clear() before any other use.
  size_t Size;
  bool Overflowed;
  char Bytes[Capacity];
};

using Path = FixedText<4096>;

} // namespace dwell

#endif
