#include "rt/heap/InterposedMalloc.h"

#include "rt/heap/Forwarding.h"
#include "rt/heap/Joining.h"
#include "rt/heap/Lookup.h"
#include "rt/heap/Losses.h"

// clang-format off
#define DWELL_EACH_MALLOC(Each)                                                \
  Each(Malloc, malloc) Each(Calloc, calloc) Each(Realloc, realloc)             \
  Each(Free, free) Each(Memalign, memalign) Each(AlignedAlloc, aligned_alloc)  \
  Each(PosixMemalign, posix_memalign) Each(Valloc, valloc)                     \
  Each(Pvalloc, pvalloc)
// clang-format on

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
bool HasStarted;

const Allocator &next() {
  if (DWELL_UNLIKELY(!HasStarted))
    ensureStarted();
  return Next;
}

} // namespace

extern "C" {

void *dwellInterposedMalloc(size_t Bytes) {
  return allocate(Bytes, [=] { return next().Malloc(Bytes); });
}
void *dwellInterposedCalloc(size_t Count, size_t Bytes) {
  return allocate(Count * Bytes, [=] { return next().Calloc(Count, Bytes); });
}
void *dwellInterposedRealloc(void *Old, size_t Bytes) {
  return reallocate(Old, Bytes, [=] { return next().Realloc(Old, Bytes); });
}
void dwellInterposedFree(void *Block) {
  deallocate(Block, [=] { next().Free(Block); });
}

void *dwellInterposedMemalign(size_t Alignment, size_t Bytes) {
  return allocate(Bytes, [=] { return next().Memalign(Alignment, Bytes); });
}
void *dwellInterposedAlignedAlloc(size_t Alignment, size_t Bytes) {
  return allocate(Bytes, [=] { return next().AlignedAlloc(Alignment, Bytes); });
}
int dwellInterposedPosixMemalign(void **Block, size_t Alignment, size_t Bytes) {
  return allocateInto(Block, Bytes, [=] {
    return next().PosixMemalign(Block, Alignment, Bytes);
  });
}
void *dwellInterposedValloc(size_t Bytes) {
  return allocate(Bytes, [=] { return next().Valloc(Bytes); });
}
void *dwellInterposedPvalloc(size_t Bytes) {
  return allocate(Bytes, [=] { return next().Pvalloc(Bytes); });
}
}

// A definition in the program takes the place of one of these names.
#define DWELL_ALSO_NAME(Name, Symbol)                                          \
  asm(".weak " #Symbol "\n.set " #Symbol ", dwellInterposed" #Name);
DWELL_EACH_MALLOC(DWELL_ALSO_NAME)

#ifdef DWELL_LINKED_RECORDER
// The linker's --wrap sends the program's own calls here even if the program
// has a definition, and gives that the name that starts with __real_.
#define DWELL_WRAP(Name, Symbol)                                               \
  DWELL_ALSO_NAME(Name, __wrap_##Symbol)                                       \
  extern "C" [[gnu::weak]] decltype(dwellInterposed##Name) __real_##Symbol;
DWELL_EACH_MALLOC(DWELL_WRAP)
extern "C" [[gnu::weak, gnu::visibility("hidden")]] void dwellWrappedDerived(),
    dwellWrappedNew();

#define DWELL_LINKED(Name, Symbol) __real_##Symbol,
static const volatile Allocator Linked = {DWELL_EACH_MALLOC(DWELL_LINKED)};
static Wrapped wrapped() { return {!!dwellWrappedDerived, !!dwellWrappedNew}; }

// With an allocator in the program, no library's malloc would start it in time.
[[gnu::section(".preinit_array"),
  gnu::used]] static void (*StartEarly)() = ensureStarted;
#else
static constexpr Allocator Linked = {};
static Wrapped wrapped() { return {}; }
#endif

namespace {

void findNext() {
  // The program's own come first, since a search may allocate.
#define DWELL_TAKE_OWN(Name, Symbol)                                           \
  const bool HasOwn##Name =                                                    \
      wrapped().Malloc && Linked.Name != dwellInterposed##Name;                \
  if (HasOwn##Name)                                                            \
    Next.Name = Linked.Name;
#define DWELL_SEARCH(Name, Symbol)                                             \
  if (!HasOwn##Name)                                                           \
    Next.Name = lookUp(RTLD_NEXT, #Symbol, Next.Name);
  DWELL_EACH_MALLOC(DWELL_TAKE_OWN)
  DWELL_EACH_MALLOC(DWELL_SEARCH)
  if (HasOwnMalloc)
    noteLinkedMalloc(Next.Malloc);
}

bool comesFirst() {
  auto *First = lookUp<void *(size_t)>(RTLD_DEFAULT, "malloc");
  return First == dwellInterposedMalloc ||
         (First && isStub(reinterpret_cast<void *>(First)));
}

} // namespace

[[gnu::constructor, gnu::noinline]] void heap::ensureStarted() {
  if (HasStarted)
    return;
  HasStarted = true;
  // Under --as-needed, a link would drop an allocator's library whose other
  // functions are all defined here.
  asm volatile("" : : "r"(malloc_usable_size));
  findNext();
  IsBypassed.store(!wrapped().Malloc && !comesFirst());
  if (!IsBypassed.load())
    joinFirstObjects(wrapped());
}

void *heap::interposerOf(void *Function) {
#define DWELL_MATCH(Name, Symbol)                                              \
  if (void *Own = reinterpret_cast<void *>(dwellInterposed##Name);             \
      Function == Own || Function == reinterpret_cast<void *>(Next.Name))      \
    return Own;
  DWELL_EACH_MALLOC(DWELL_MATCH)
  return nullptr;
}
