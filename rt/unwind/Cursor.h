// Takes DWARF's kinds of numbers from a part of an unwind table.

#ifndef DWELL_RT_UNWIND_CURSOR_H
#define DWELL_RT_UNWIND_CURSOR_H

#include "rt/unwind/Reader.h"

namespace dwell {

/// After one failure it is at its end and gives only zeroes, so a caller need
/// check only once.
class Cursor {
public:
  Cursor(const Reader &From, AddressRange Part)
      : From(From), At(Part.Start), Left(Part.Bytes) {}

  bool hasFailed() const { return HasFailed; }
  bool isAtEnd() const { return !Left; }
  AddressRange rest() const { return {At, Left}; }

  void fail() {
    HasFailed = true;
    Left = 0;
  }

  /// Passes over \p Bytes, and returns where they are.
  AddressRange skip(uint64_t Bytes) {
    if (Bytes > Left) {
      fail();
      return {};
    }
    At += Bytes;
    Left -= Bytes;
    return {At - Bytes, Bytes};
  }

  template <class T> T take() {
    T Value;
    if (const AddressRange Place = skip(sizeof Value);
        Place.Bytes && From.read(Place.Start, Value))
      return Value;
    fail();
    return 0;
  }

  uint8_t takeByte();
  uint64_t takeUnsigned() { return takeLeb128(/*IsSigned=*/false); }
  /// The result is in two's complement, so that no sum with it can overflow.
  uint64_t takeSigned() { return takeLeb128(/*IsSigned=*/true); }
  /// Takes a length, and passes over that many bytes.
  AddressRange takeBlock() { return skip(takeUnsigned()); }

  /// \p Encoding is one of the DW_EH_PE values. The first function ignores what
  /// the number is relative to.
  uint64_t takeNumber(uint8_t Encoding);
  uintptr_t takeAddress(uint8_t Encoding);

private:
  uint64_t takeLeb128(bool IsSigned);

  const Reader &From;
  uintptr_t At, Left;
  bool HasFailed = false;
};

} // namespace dwell

#endif
