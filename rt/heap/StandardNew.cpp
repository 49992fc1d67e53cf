#include "rt/heap/StandardNew.h"

#include <malloc.h>
#include <stdlib.h>
#include <string.h>

#include "rt/heap/Lookup.h"

// Weak, so that a static link neither needs it nor warns of it.
#pragma weak dlopen

using Handler = void();

// NOLINTBEGIN(readability-identifier-naming): these are mangled names.
extern "C" {
// The four on which the others rest. The program may have replaced them.
dwell::heap::AnyNew _Znwm, _ZnwmSt11align_val_t;
dwell::heap::AnyDelete _ZdlPv, _ZdlPvSt11align_val_t;

// A weak name brings in no object of a static C++ library, so heap-dynamic.rsp
// asks for other symbols of the object that throws.
[[gnu::weak]] Handler *_ZSt15get_new_handlerv();
[[gnu::weak]] void _ZSt17__throw_bad_allocv();
}
// NOLINTEND(readability-identifier-naming)

namespace dwell::heap {
namespace {

/// Set while a nothrow form calls a throwing one, since nothing here can catch.
__thread bool MayReturnNull;

/// Returns \p Linked, or else the function of a C++ library that was opened.
template <class Function>
Function *fromCxxLibrary(Function *Linked, const char *Symbol) {
  constexpr const char *Libraries[] = {"libstdc++.so.6", "libc++.so.1"};
  for (const char *File : Libraries)
    if (void *Library =
            !Linked && dlopen ? dlopen(File, RTLD_LAZY | RTLD_NOLOAD) : nullptr)
      Linked = lookUp<Function>(Library, Symbol);
  return Linked;
}

void *allocateOrThrow(size_t Bytes, size_t Alignment) {
  const bool ReturnsNull = MayReturnNull;
  MayReturnNull = false;
  for (;;) {
    if (void *Block = Alignment ? memalign(Alignment, Bytes ? Bytes : 1)
                                : malloc(Bytes ? Bytes : 1))
      return Block;
    auto *GetHandler =
        fromCxxLibrary(_ZSt15get_new_handlerv, "_ZSt15get_new_handlerv");
    Handler *Cure = GetHandler ? GetHandler() : nullptr;
    if (!Cure)
      break;
    Cure();
  }
  if (ReturnsNull)
    return nullptr;
  if (auto *Throw =
          fromCxxLibrary(_ZSt17__throw_bad_allocv, "_ZSt17__throw_bad_allocv"))
    Throw();
  // A std::bad_alloc that nothing catches ends the program in the same way.
  abort();
}

template <bool IsAligned> void *basicNew(size_t Bytes, size_t Wanted, size_t) {
  return allocateOrThrow(Bytes, IsAligned ? Wanted : 0);
}

template <bool IsAligned, bool IsNothrow>
void *derivedNew(size_t Bytes, size_t Alignment, size_t) {
  MayReturnNull = IsNothrow;
  void *Block = (IsAligned ? _ZnwmSt11align_val_t : _Znwm)(Bytes, Alignment, 0);
  MayReturnNull = false;
  return Block;
}

bool isAligned(const char *Symbol) { return strstr(Symbol, "align_val_t"); }

} // namespace

AnyNew *standardNew(const char *Symbol) {
  const bool IsAligned = isAligned(Symbol);
  if (strstr(Symbol, "nothrow_t"))
    return IsAligned ? derivedNew<true, true> : derivedNew<false, true>;
  if (strstr(Symbol, "_Zna"))
    return IsAligned ? derivedNew<true, false> : derivedNew<false, false>;
  return IsAligned ? basicNew<true> : basicNew<false>;
}

AnyDelete *standardDelete(const char *Symbol) {
  if (strcmp(Symbol, "_ZdlPv") == 0 ||
      strcmp(Symbol, "_ZdlPvSt11align_val_t") == 0)
    return [](void *Block, size_t, size_t) { free(Block); };
  if (!isAligned(Symbol))
    return _ZdlPv;
  if (!strstr(Symbol, "Pvm"))
    return _ZdlPvSt11align_val_t;
  return [](void *Block, size_t, size_t Alignment) {
    _ZdlPvSt11align_val_t(Block, Alignment, 0);
  };
}

} // namespace dwell::heap
