// Reads a function's table of call sites, for the personality function that the
// pass emits. The table is a part of the Itanium ABI's language-specific data.

#include <stdint.h>

#include "rt/abi/Symbols.h"
#include "rt/include/dwell.h"
#include "rt/support/Leb128.h"

using dwell::takeLeb128;

namespace {

/// These are DWARF's DW_EH_PE_omit and DW_EH_PE_uleb128.
constexpr uint8_t Omitted = 0xff, Leb128 = 0x01;

} // namespace

extern "C" DWELL_API_ int DWELL_LISTS_CALL_SITE(const uint8_t *Data,
                                                uint64_t Offset) {
  if (!Data)
    return true;
  // A table in another form than LLVM's usual one is taken to list everything,
  // which leaves the decision to the language's own personality.
  if (*Data++ != Omitted)
    return true;
  if (*Data++ != Omitted)
    takeLeb128(Data); // The offset of the table of types.
  if (*Data++ != Leb128)
    return true;
  const uint64_t Bytes = takeLeb128(Data);
  for (const uint8_t *End = Data + Bytes; Data < End;) {
    const uint64_t Start = takeLeb128(Data);
    if (Offset - Start < takeLeb128(Data))
      return true;
    takeLeb128(Data); // The landing pad.
    takeLeb128(Data); // The action.
  }
  return false;
}
