// The functions whose calls the recorder can follow, and what each does.

#ifndef DWELL_RT_HEAP_KNOWNFUNCTIONS_H
#define DWELL_RT_HEAP_KNOWNFUNCTIONS_H

#include "rt/heap/Routes.h"

namespace dwell::heap {

enum class Family {
  /// malloc and its kin, which the recorder also defines.
  Malloc,
  /// Such as strdup. libc's own call malloc, but an allocator's need not.
  Derived,
  Operator,
  Other
};

struct KnownFunction {
  /// A pattern.
  const char *Symbol;
  Handler *Handle;
  Family Kind = Family::Other;
};

/// A star at the end of \p Pattern stands for any characters.
bool matches(const char *Pattern, const char *Name);

/// Returns what is known of \p Symbol, or null. It may take the loader's lock.
const KnownFunction *findKnownFunction(const char *Symbol);

/// Whether a library with this soname is jemalloc, tcmalloc or mimalloc.
bool isAllocatorLibrary(const char *Soname);

} // namespace dwell::heap

#endif
