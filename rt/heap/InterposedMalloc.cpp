// malloc and its kin for a program with shared libraries. The loader finds
// these first, and each passes its call to the definition that comes next.

#include <link.h>

#include "rt/heap/Forwarding.h"
#include "rt/heap/Lookup.h"
#include "rt/heap/Losses.h"

// NOLINTBEGIN(readability-identifier-naming): these are libc's names.
extern "C" {
void *__libc_malloc(size_t);
void *__libc_calloc(size_t, size_t);
void *__libc_realloc(void *, size_t);
void __libc_free(void *);
void *__libc_memalign(size_t, size_t);
void *__libc_valloc(size_t);
void *__libc_pvalloc(size_t);
size_t malloc_usable_size(void *) noexcept;

void *dwellInterposedMalloc(size_t) noexcept;
DWELL_INTERPOSER [[gnu::alias("dwellInterposedMalloc"), gnu::malloc,
                   gnu::alloc_size(1)]] void *
malloc(size_t) noexcept;
DWELL_INTERPOSER void free(void *) noexcept;
}
// NOLINTEND(readability-identifier-naming)

using namespace dwell;
using namespace dwell::heap;

namespace {

struct Allocator {
  void *(*Malloc)(size_t);
  void *(*Calloc)(size_t, size_t);
  void *(*Realloc)(void *, size_t);
  void (*Free)(void *);
  void *(*Memalign)(size_t, size_t);
  void *(*AlignedAlloc)(size_t, size_t);
  int (*PosixMemalign)(void **, size_t, size_t);
  void *(*Valloc)(size_t);
  void *(*Pvalloc)(size_t);
};

int alignWithLibc(void **Block, size_t Alignment, size_t Bytes) {
  if (Alignment < sizeof(void *) || (Alignment & (Alignment - 1)))
    return EINVAL;
  void *Fresh = __libc_memalign(Alignment, Bytes);
  if (Fresh)
    *Block = Fresh;
  return Fresh ? 0 : ENOMEM;
}

/// libc's functions stay where there is no loader to ask. Before glibc 2.34,
/// they also serve the one calloc that dlsym makes, which is never freed.
Allocator Next = {__libc_malloc, __libc_calloc,   __libc_realloc,
                  __libc_free,   __libc_memalign, __libc_memalign,
                  alignWithLibc, __libc_valloc,   __libc_pvalloc};
bool HasSearched;

[[gnu::noinline]] void findNext() {
  HasSearched = true;
  auto Find = [](auto *&Function, const char *Symbol) {
    Function = lookUp(RTLD_NEXT, Symbol, Function);
  };
  Find(Next.Malloc, "malloc");
  Find(Next.Calloc, "calloc");
  Find(Next.Realloc, "realloc");
  Find(Next.Free, "free");
  Find(Next.Memalign, "memalign");
  Find(Next.AlignedAlloc, "aligned_alloc");
  Find(Next.PosixMemalign, "posix_memalign");
  Find(Next.Valloc, "valloc");
  Find(Next.Pvalloc, "pvalloc");
}

/// The first call comes before there is a second thread, since starting one
/// allocates.
const Allocator &next() {
  if (DWELL_UNLIKELY(!HasSearched))
    findNext();
  return Next;
}

/// A program without position-independent code has a stub for each function
/// whose address it takes. That is no definition.
bool isStub(void *Function) {
  Dl_info Ignored;
  void *Symbol = nullptr;
  return dladdr1(Function, &Ignored, &Symbol, RTLD_DL_SYMENT) && Symbol &&
         static_cast<Elf64_Sym *>(Symbol)->st_shndx == SHN_UNDEF;
}

[[gnu::constructor]] void checkPrecedence() {
  // Under --as-needed, a link would drop an allocator's library whose other
  // functions are all defined here.
  asm volatile("" : : "r"(malloc_usable_size));
  next();
  auto *First = lookUp<void *(size_t)>(RTLD_DEFAULT, "malloc");
  IsBypassed.store(First != dwellInterposedMalloc &&
                   !(First && isStub(reinterpret_cast<void *>(First))));
}

} // namespace

// NOLINTBEGIN(readability-identifier-naming): these are libc's names.
extern "C" {

void *dwellInterposedMalloc(size_t Bytes) noexcept {
  return allocate(Bytes, next().Malloc, Bytes);
}
DWELL_INTERPOSER void *calloc(size_t Count, size_t Bytes) noexcept {
  return allocate(Count * Bytes, next().Calloc, Count, Bytes);
}
DWELL_INTERPOSER void *realloc(void *Old, size_t Bytes) noexcept {
  return reallocate(next().Realloc, Old, Bytes);
}
void free(void *Block) noexcept { deallocate(next().Free, Block); }

DWELL_INTERPOSER void *memalign(size_t Alignment, size_t Bytes) noexcept {
  return allocate(Bytes, next().Memalign, Alignment, Bytes);
}
DWELL_INTERPOSER void *aligned_alloc(size_t Alignment, size_t Bytes) noexcept {
  return allocate(Bytes, next().AlignedAlloc, Alignment, Bytes);
}
DWELL_INTERPOSER int posix_memalign(void **Block, size_t Alignment,
                                    size_t Bytes) noexcept {
  return allocateInto(next().PosixMemalign, Block, Alignment, Bytes);
}
DWELL_INTERPOSER void *valloc(size_t Bytes) noexcept {
  return allocate(Bytes, next().Valloc, Bytes);
}
DWELL_INTERPOSER void *pvalloc(size_t Bytes) noexcept {
  return allocate(Bytes, next().Pvalloc, Bytes);
}

// These three use the process's realloc and free, which need not be the above.

DWELL_INTERPOSER void *reallocarray(void *Old, size_t Count,
                                    size_t Each) noexcept {
  if (size_t Bytes; !__builtin_mul_overflow(Count, Each, &Bytes))
    return realloc(Old, Bytes);
  errno = ENOMEM;
  return nullptr;
}
DWELL_INTERPOSER void free_sized(void *Block, size_t) noexcept { free(Block); }
DWELL_INTERPOSER void free_aligned_sized(void *Block, size_t, size_t) noexcept {
  free(Block);
}
}
// NOLINTEND(readability-identifier-naming)
