// Finds the profiled function that an instruction belongs to, without symbols.
//
// A function's first probe always takes its slow path, whose return address
// lies in that function. Where the compiler may move that path elsewhere, the
// probe passes an address near the entry. The module's unwind table says where
// the function around any address starts. Two addresses with one start have one
// owner.

#ifndef DWELL_RT_SAMPLING_CODEOWNERS_H
#define DWELL_RT_SAMPLING_CODEOWNERS_H

#include "rt/tree/Sites.h"

namespace dwell {

/// For a probe of \p Owner that will return to \p Address, as the file of
/// \p Home has it. The first probe in a function's code is that function's own,
/// and any later one is of a function that link-time optimisation inlined.
void noteProbeAddress(Site &Owner, Module &Home, uint64_t Address);

/// A loaded module's sorted table of functions, which is its .eh_frame_hdr.
struct UnwindIndex {
  /// It is null if the module has none.
  const uint8_t *Header;
  /// What is added to an address in the file to get the address in memory.
  uintptr_t Bias;
};

/// Returns null unless \p Address is in a function whose probe has been noted.
Site *ownerOf(Module &Home, const UnwindIndex &Index, uint64_t Address);

} // namespace dwell

#endif
