// malloc and its kin for a static program. The linker's --wrap sends every
// object's calls here, libc's among them, and gives the allocator's own
// definitions the names that start with __real_.

#include "rt/heap/Forwarding.h"
#include "rt/heap/Losses.h"

using namespace dwell::heap;

// NOLINTBEGIN(readability-identifier-naming): these are the linker's names.
extern "C" {

void *__real_malloc(size_t);
void *__real_calloc(size_t, size_t);
void *__real_realloc(void *, size_t);
void __real_free(void *);
// Asking for one that the allocator lacks would bring in libc's allocator too.
[[gnu::weak]] void *__real_memalign(size_t, size_t);
[[gnu::weak]] void *__real_aligned_alloc(size_t, size_t);
[[gnu::weak]] int __real_posix_memalign(void **, size_t, size_t);
[[gnu::weak]] void *__real_valloc(size_t);
[[gnu::weak]] void *__real_pvalloc(size_t);

[[gnu::constructor]] static void noticeOwnAllocator() {
  noteLinkedMalloc(__real_malloc);
}

void *__wrap_malloc(size_t Bytes) {
  return allocate(Bytes, [=] { return __real_malloc(Bytes); });
}
void *__wrap_calloc(size_t Count, size_t Bytes) {
  return allocate(Count * Bytes, [=] { return __real_calloc(Count, Bytes); });
}
void *__wrap_realloc(void *Old, size_t Bytes) {
  return reallocate(Old, Bytes, [=] { return __real_realloc(Old, Bytes); });
}
void __wrap_free(void *Block) {
  deallocate(Block, [=] { __real_free(Block); });
}

void *__wrap_memalign(size_t Alignment, size_t Bytes) {
  return allocate(Bytes, [=] { return __real_memalign(Alignment, Bytes); });
}
void *__wrap_aligned_alloc(size_t Alignment, size_t Bytes) {
  return allocate(Bytes,
                  [=] { return __real_aligned_alloc(Alignment, Bytes); });
}
int __wrap_posix_memalign(void **Block, size_t Alignment, size_t Bytes) {
  return allocateInto(Block, Bytes, [=] {
    return __real_posix_memalign(Block, Alignment, Bytes);
  });
}
void *__wrap_valloc(size_t Bytes) {
  return allocate(Bytes, [=] { return __real_valloc(Bytes); });
}
void *__wrap_pvalloc(size_t Bytes) {
  return allocate(Bytes, [=] { return __real_pvalloc(Bytes); });
}
}
// NOLINTEND(readability-identifier-naming)
