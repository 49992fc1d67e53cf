// mmap and its kin for a static program.

#include "rt/heap/Forwarding.h"
#include "rt/heap/Mappings.h"

using namespace dwell::heap;

// NOLINTBEGIN(readability-identifier-naming): these are the linker's names.
extern "C" {

void *__real_mmap(void *, size_t, int, int, int, long);
void *__real_mremap(void *, size_t, size_t, int, void *);
int __real_munmap(void *, size_t);

DWELL_REPLACEABLE void *__wrap_mmap(void *Wish, size_t Bytes, int Access,
                                    int Flags, int File, long Offset) {
  return noteMap(__real_mmap(Wish, Bytes, Access, Flags, File, Offset), Bytes,
                 Flags);
}
[[gnu::alias("__wrap_mmap")]] DWELL_REPLACEABLE void *
__wrap_mmap64(void *, size_t, int, int, int, long);

DWELL_REPLACEABLE void *__wrap_mremap(void *Old, size_t OldBytes, size_t Bytes,
                                      int Flags, void *Wish) {
  return noteRemap(__real_mremap(Old, OldBytes, Bytes, Flags, Wish), OldBytes,
                   Bytes);
}
DWELL_REPLACEABLE int __wrap_munmap(void *Start, size_t Bytes) {
  noteUnmap(Bytes);
  return __real_munmap(Start, Bytes);
}

/// A link names it to get this file.
void dwellWrappedMmap() {}
}
// NOLINTEND(readability-identifier-naming)
