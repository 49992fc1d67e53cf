#include "rt/unwind/Cursor.h"

namespace dwell {
namespace {

/// The two halves of an encoding, from the Linux Standard Base.
enum Format : uint8_t {
  Pointer = 0x0,
  UnsignedLeb128 = 0x1,
  Unsigned2 = 0x2,
  Unsigned4 = 0x3,
  Unsigned8 = 0x4,
  SignedLeb128 = 0x9,
  Signed2 = 0xa,
  Signed4 = 0xb,
  Signed8 = 0xc
};
enum Origin : uint8_t { Absolute = 0x00, FromItself = 0x10 };

} // namespace

uint8_t Cursor::takeByte() { return take<uint8_t>(); }

uint64_t Cursor::takeLeb128(bool IsSigned) {
  uint64_t Value = 0;
  for (unsigned Shift = 0; Shift < 64;) {
    const uint8_t Byte = takeByte();
    Value |= static_cast<uint64_t>(Byte & 0x7f) << Shift;
    Shift += 7;
    if (!(Byte & 0x80))
      return IsSigned && Byte & 0x40 && Shift < 64 ? Value | UINT64_MAX << Shift
                                                   : Value;
  }
  fail();
  return 0;
}

uint64_t Cursor::takeNumber(uint8_t Encoding) {
  switch (Encoding & 0x0f) {
  case Pointer:
  case Unsigned8:
  case Signed8:
    return take<uint64_t>();
  case Unsigned4:
    return take<uint32_t>();
  case Signed4:
    return take<int32_t>();
  case Unsigned2:
    return take<uint16_t>();
  case Signed2:
    return take<int16_t>();
  case UnsignedLeb128:
    return takeUnsigned();
  case SignedLeb128:
    return takeSigned();
  default:
    fail();
    return 0;
  }
}

uintptr_t Cursor::takeAddress(uint8_t Encoding) {
  const unsigned From = Encoding & 0xf0;
  if (From != Absolute && From != FromItself)
    fail();
  const uintptr_t Base = From == FromItself ? At : 0;
  return Base + takeNumber(Encoding);
}

} // namespace dwell
