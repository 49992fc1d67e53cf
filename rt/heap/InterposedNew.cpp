// Every operator new and operator delete, for a program with shared libraries.
// Allocators such as tcmalloc define them without calling malloc.

#include "rt/heap/Forwarding.h"
#include "rt/heap/Lookup.h"
#include "rt/heap/StandardNew.h"
#include "rt/support/Atomic.h"

using namespace dwell::heap;

namespace {

#define DWELL_NEXT_NEW(Symbol) AnyNew *Next##Symbol;
#define DWELL_NEXT_DELETE(Symbol) AnyDelete *Next##Symbol;
DWELL_EACH_NEW(DWELL_NEXT_NEW)
DWELL_EACH_DELETE(DWELL_NEXT_DELETE)

} // namespace

/// It finds all of them at once and for good, so that a block is deleted by the
/// library that made it. A link names it to get this file.
extern "C" [[gnu::constructor]] void dwellInterposedNew() {
  if (Next_Znwm)
    return;
#define DWELL_FIND_NEW(Symbol)                                                 \
  Next##Symbol = lookUp(RTLD_NEXT, #Symbol, standardNew(#Symbol));
#define DWELL_FIND_DELETE(Symbol)                                              \
  Next##Symbol = lookUp(RTLD_NEXT, #Symbol, standardDelete(#Symbol));
  DWELL_EACH_DELETE(DWELL_FIND_DELETE)
  DWELL_EACH_NEW(DWELL_FIND_NEW)
}

#define DWELL_DEFINE_NEW(Symbol)                                               \
  extern "C" DWELL_INTERPOSER void *Symbol(size_t Bytes, size_t B, size_t C) { \
    if (DWELL_UNLIKELY(!Next##Symbol))                                         \
      dwellInterposedNew();                                                    \
    return allocate(Bytes, Next##Symbol, Bytes, B, C);                         \
  }
#define DWELL_DEFINE_DELETE(Symbol)                                            \
  extern "C" DWELL_INTERPOSER void Symbol(void *Block, size_t B, size_t C) {   \
    if (DWELL_UNLIKELY(!Next##Symbol))                                         \
      dwellInterposedNew();                                                    \
    deleteBlock(Next##Symbol, Block, B, C);                                    \
  }
// NOLINTBEGIN(readability-identifier-naming): these are mangled names.
DWELL_EACH_NEW(DWELL_DEFINE_NEW)
DWELL_EACH_DELETE(DWELL_DEFINE_DELETE)
// NOLINTEND(readability-identifier-naming)
