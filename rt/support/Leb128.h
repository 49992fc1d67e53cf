#ifndef DWELL_RT_SUPPORT_LEB128_H
#define DWELL_RT_SUPPORT_LEB128_H

#include <stdint.h>

namespace dwell {

/// Reads an unsigned number, and advances \p At past it.
inline uint64_t takeLeb128(const uint8_t *&At) {
  uint64_t Value = 0;
  for (unsigned Shift = 0;; Shift += 7) {
    const uint8_t Byte = *At++;
    if (Shift < 64)
      Value |= static_cast<uint64_t>(Byte & 0x7f) << Shift;
    if (!(Byte & 0x80))
      return Value;
  }
}

} // namespace dwell

#endif
