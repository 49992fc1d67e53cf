// Measures strings for code of --dwell-count=work. It calls nothing of libc,
// whose functions the program may have replaced with profiled ones.

#include <stddef.h>
#include <stdint.h>

#include "rt/abi/Symbols.h"
#include "rt/include/dwell.h"

namespace {

/// An aligned word lies within one page, so it may reach past the string's end.
size_t bytesInWordsWithoutZero(const char *Aligned, size_t Most) {
  constexpr uint64_t Ones = 0x0101'0101'0101'0101;
  size_t Bytes = 0;
  for (; Most - Bytes >= sizeof Ones; Bytes += sizeof Ones)
    if (const uint64_t Word =
            *reinterpret_cast<const uint64_t *>(Aligned + Bytes);
        (Word - Ones) & ~Word & Ones << 7)
      break;
  return Bytes;
}

} // namespace

extern "C" DWELL_API_ size_t DWELL_COMMON_LENGTH(const char *A, const char *B,
                                                 size_t Most) {
  size_t Length = 0;
  while (Length != Most && A[Length] && A[Length] == B[Length])
    if (++Length; A == B && reinterpret_cast<uintptr_t>(A + Length) % 8 == 0)
      Length += bytesInWordsWithoutZero(A + Length, Most - Length);
  return Length;
}
