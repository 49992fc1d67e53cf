// Finds the profiled function that an instruction belongs to, without symbols.
//
// A function's first probe always takes its slow path, whose return address
// lies in that function. Where the compiler may move that path elsewhere, the
// probe passes an address near the entry. The module's unwind table says where
// the function around any address starts. Two addresses with one start have one
// owner.

#ifndef DWELL_RT_SAMPLING_CODEOWNERS_H
#define DWELL_RT_SAMPLING_CODEOWNERS_H

#include "rt/sampling/Modules.h"
#include "rt/tree/Sites.h"

namespace dwell {

/// For a probe of \p Owner that will return to \p Address, as the file of
/// \p Home has it. The first probe in a function's code is that function's own,
/// and any later one is of a function that link-time optimisation inlined.
void noteProbeAddress(Site &Owner, Module &Home, uint64_t Address);

/// Finds the functions of the probes that were noted since the last call. The
/// result grows whenever \p Home gains an owner, and is 0 while it has none.
uint32_t updateOwners(const LoadedModule &Home);

/// The owner of one function's code. It may become known at any time.
struct CodeOwner {
  /// What updateOwners had returned before the last search.
  Atomic<uint32_t> SearchedAt;
  /// The distance from the start of the function to an address in it.
  uint32_t Offset;
  Atomic<Site *> Found;

  /// Returns null unless a probe of the function has been noted. \p Where is
  /// that address, and \p Version is the result of updateOwners.
  Site *get(const Instruction &Where, uint32_t Version) {
    Site *Known = Found.load();
    return Known || SearchedAt.load() == Version ? Known
                                                 : search(Where, Version);
  }

  Site *search(const Instruction &Where, uint32_t Version);
};

} // namespace dwell

#endif
