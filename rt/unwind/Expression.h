// Reduces one of DWARF's expressions to a form that needs no interpreter. That
// covers what linkers write for the PLT, and what compilers and OpenSSL write
// for a function that realigns its stack.

#ifndef DWELL_RT_UNWIND_EXPRESSION_H
#define DWELL_RT_UNWIND_EXPRESSION_H

#include "rt/unwind/Cursor.h"

namespace dwell {

struct Term {
  enum Forms : uint8_t {
    Unsupported,
    /// Its value is Addend.
    Constant,
    /// Its value is Register plus Addend.
    Sum,
    /// Its value is the word at Register plus Offset, plus Addend.
    Load
  };

  Forms Form;
  uint8_t Register;
  uint64_t Offset, Addend;
};

/// \p Address is that of the instruction for which the expression holds.
Term reduce(Cursor Expression, uintptr_t Address);

} // namespace dwell

#endif
