#include "rt/heap/KnownFunctions.h"

#include "rt/heap/Forwarding.h"
#include "rt/heap/Losses.h"
#include "rt/heap/Mappings.h"
#include "rt/support/DynamicSection.h"

namespace dwell::heap {
namespace {

/// A call on its way along a route. Calling it passes it on.
struct Call {
  size_t Words[6];
  const Route &Way;

  void *operator()() const {
    return Way.callTarget(Words[0], Words[1], Words[2], Words[3], Words[4],
                          Words[5]);
  }
  void *pointer(int Index) const {
    return reinterpret_cast<void *>(Words[Index]);
  }
  /// The product of the arguments at these positions.
  template <int... Factors> size_t bytes() const {
    size_t Bytes = 1;
    ((Bytes = productOf(Bytes, Words[Factors])), ...);
    return Bytes;
  }
};

template <void *Body(const Call &)>
[[gnu::flatten]] void *handle(size_t A, size_t B, size_t C, size_t D, size_t E,
                              size_t F, const Route &Way) {
  return Body({{A, B, C, D, E, F}, Way});
}

template <int... Factors> void *allocates(const Call &Next) {
  return allocate(Next.bytes<Factors...>(), Next);
}

template <int... Factors> void *resizes(const Call &Next) {
  return reallocate(Next.pointer(0), Next.bytes<Factors...>(), Next);
}

void *allocatesInto(const Call &Next) {
  void *Result = nullptr;
  allocateInto(static_cast<void **>(Next.pointer(0)), Next.Words[2], [&] {
    Result = Next();
    return static_cast<int>(reinterpret_cast<intptr_t>(Result));
  });
  return Result;
}

void *frees(const Call &Next) {
  return deleteBlock(Next.pointer(0), Next), nullptr;
}

template <class Character> void *copies(const Call &Next) {
  return allocateText<Character>(Next);
}

void *resolvesPath(const Call &Next) {
  return Next.pointer(1) ? Next() : allocateText<char>(Next);
}

void *maps(const Call &Next) {
  return noteMap(Next(), Next.Words[1], static_cast<int>(Next.Words[3]));
}

void *remaps(const Call &Next) {
  return noteRemap(Next(), Next.Words[1], Next.Words[2]);
}

void *unmaps(const Call &Next) { return noteUnmap(Next.Words[1]), Next(); }

void *isNotFollowed(const Call &Next) {
  UnfollowedFunction.store(Next.Way.Function->Symbol);
  return Next();
}

#define DWELL_NEW(Symbol) {#Symbol, handle<allocates<0>>, Family::Operator},
#define DWELL_DELETE(Symbol) {#Symbol, handle<frees>, Family::Operator},
constexpr KnownFunction Operators[] = {DWELL_EACH_NEW(DWELL_NEW)
                                           DWELL_EACH_DELETE(DWELL_DELETE)};

/// An allocator's library may also have these under its prefix.
constexpr KnownFunction Plain[] = {
    {"malloc", handle<allocates<0>>, Family::Malloc},
    {"calloc", handle<allocates<0, 1>>, Family::Malloc},
    {"realloc", handle<resizes<1>>, Family::Malloc},
    {"free", handle<frees>, Family::Malloc},
    {"memalign", handle<allocates<1>>, Family::Malloc},
    {"aligned_alloc", handle<allocates<1>>, Family::Malloc},
    {"posix_memalign", handle<allocatesInto>, Family::Malloc},
    {"valloc", handle<allocates<0>>, Family::Malloc},
    {"pvalloc", handle<allocates<0>>, Family::Malloc},
    {"reallocarray", handle<resizes<1, 2>>, Family::Derived},
    {"strdup", handle<copies<char>>, Family::Derived},
    {"strndup", handle<copies<char>>, Family::Derived},
    {"wcsdup", handle<copies<wchar_t>>, Family::Derived},
    {"realpath", handle<resolvesPath>, Family::Derived},
    {"cfree", handle<frees>},
    {"free_sized", handle<frees>},
    {"free_aligned_sized", handle<frees>},
    {"mallocx", handle<allocates<0>>},
    {"rallocx", handle<resizes<1>>},
    {"dallocx", handle<frees>},
    {"sdallocx", handle<frees>},
    {"xallocx", handle<isNotFollowed>},
    {"mmap", handle<maps>},
    {"mmap64", handle<maps>},
    {"mremap", handle<remaps>},
    {"munmap", handle<unmaps>}};

/// The first that matches counts.
constexpr KnownFunction Prefixed[] = {
    {"tc_malloc_skip_new_handler", handle<allocates<0>>},
    {"tc_new*", handle<allocates<0>>},
    {"tc_delete*", handle<frees>},
    {"mi_malloc_small", handle<allocates<0>>},
    {"mi_malloc_aligned*", handle<allocates<0>>},
    {"mi_mallocn", handle<allocates<0, 1>>},
    {"mi_zalloc*", handle<allocates<0>>},
    {"mi_calloc_aligned*", handle<allocates<0, 1>>},
    {"mi_new_n", handle<allocates<0, 1>>},
    {"mi_new_realloc", handle<resizes<1>>},
    {"mi_new_reallocn", handle<resizes<1, 2>>},
    {"mi_new*", handle<allocates<0>>},
    {"mi_realloc_aligned*", handle<resizes<1>>},
    {"mi_reallocn", handle<resizes<1, 2>>},
    {"mi_rezalloc*", handle<resizes<1>>},
    {"mi_recalloc*", handle<resizes<1, 2>>},
    {"mi_free_*", handle<frees>},
    {"mi_realloc*", handle<isNotFollowed>},
    {"mi_aligned_*", handle<isNotFollowed>},
    {"mi_expand", handle<isNotFollowed>},
    {"mi_heap_alloc*", handle<isNotFollowed>},
    {"mi_heap_malloc*", handle<isNotFollowed>},
    {"mi_heap_calloc*", handle<isNotFollowed>},
    {"mi_heap_zalloc*", handle<isNotFollowed>},
    {"mi_heap_re*", handle<isNotFollowed>},
    {"mi_heap_str*", handle<isNotFollowed>},
    {"mi_heap_destroy", handle<isNotFollowed>}};

struct Library {
  const char *Soname, *Symbols;
};
constexpr size_t PrefixLength = 3;
constexpr Library Allocators[] = {{"libjemalloc*", "je_*"},
                                  {"libtcmalloc*", "tc_*"},
                                  {"libmimalloc*", "mi_*"}};

template <size_t Count>
const KnownFunction *findIn(const KnownFunction (&Table)[Count],
                            const char *Symbol) {
  for (const KnownFunction &Each : Table)
    if (matches(Each.Symbol, Symbol))
      return &Each;
  return nullptr;
}

bool isLoaded(const Library &Wanted) {
  bool Found = false;
  forEachLoadedObject([&](const LoadedObject &Each, const char *) {
    Found = matches(Wanted.Soname, DynamicSection(Each).name());
    return !Found;
  });
  return Found;
}

} // namespace

bool matches(const char *Pattern, const char *Name) {
  while (*Pattern && *Pattern == *Name)
    ++Pattern, ++Name;
  return *Pattern == *Name || *Pattern == '*';
}

const KnownFunction *findKnownFunction(const char *Symbol) {
  // Most symbols of a large program are mangled names.
  if (Symbol[0] == '_')
    return matches("_Zn*", Symbol) || matches("_Zd*", Symbol)
               ? findIn(Operators, Symbol)
               : nullptr;
  for (const Library &Each : Allocators)
    if (matches(Each.Symbols, Symbol)) {
      const KnownFunction *Found = findIn(Plain, Symbol + PrefixLength);
      if (!Found)
        Found = findIn(Prefixed, Symbol);
      // Another library may use so short a prefix for something else.
      return Found && isLoaded(Each) ? Found : nullptr;
    }
  return findIn(Plain, Symbol);
}

bool isAllocatorLibrary(const char *Soname) {
  for (const Library &Each : Allocators)
    if (matches(Each.Soname, Soname))
      return true;
  return false;
}

} // namespace dwell::heap
